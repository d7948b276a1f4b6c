package dev.evenstep.games.blocks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Bytes;
import dev.evenstep.Setup;
import dev.evenstep.games.Row;
import dev.evenstep.games.Snapshot;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RoyaleTest {
    private final Field field = Field.royale(40, 7);
    private final Royale royale = field.game.royale();

    private void knockOut(int by, int victim) {
        field.attack(by, victim);
        field.step();
        field.doom(victim);
        field.step();
    }

    @Test
    void thirtyAttacksOnOneBoardEachArriveOnce() {
        IntStream.rangeClosed(1, 30).forEach(seat -> field.attack(seat, 0));
        Row row = field.step();

        assertThat(field.game.board(0).garbage().inFlight()).isEqualTo(120);
        assertThat(royale.sights(0).attackers()).isGreaterThanOrEqualTo(30);
        assertThat(row.effects.stream()
                        .filter(e -> e.kind() == Blocks.HIT && e.seat() == 0)
                        .map(e -> Hit.unpack(e.value())))
                .containsExactlyElementsOf(IntStream.rangeClosed(1, 30)
                        .mapToObj(seat -> new Hit(seat, 4))
                        .toList());
    }

    @Test
    void theLastAttackerEarnsAPointAndTheVictimsPoints() {
        knockOut(1, 2);
        knockOut(1, 3);
        field.attack(5, 1);
        field.step();
        knockOut(0, 1);

        assertThat(royale.contender(0).points()).isEqualTo(3);
        assertThat(royale.contender(0).knockouts()).isEqualTo(1);
        assertThat(royale.contender(5).points()).isZero();
        assertThat(royale.contender(1).knockedOutBy()).isZero();
        assertThat(royale.ranking()).containsExactly(1, 3, 2);
        assertThat(field.effects)
                .last()
                .satisfies(e -> assertThat(Knockout.unpack(e.value())).isEqualTo(new Knockout(38, 0)));
    }

    @ParameterizedTest
    @CsvSource({"1,4", "2,5", "5,5", "6,6", "13,6", "14,7", "29,7", "30,8"})
    void badgesRaiseTheAttack(int points, int rows) {
        IntStream.rangeClosed(1, points).forEach(victim -> knockOut(0, victim));
        int before = field.game.board(0).garbage().sent();
        field.attack(0, 39);
        field.step();

        assertThat(field.game.board(0).garbage().sent() - before).isEqualTo(rows);
    }

    @Test
    void nobodyIsCreditedWithoutAnAttackOrWhenGoingOutToo() {
        field.attack(1, 2);
        field.attack(2, 1);
        field.step();
        field.doom(0, 1, 2);
        field.step();

        assertThat(royale.ranking())
                .hasSize(3)
                .allMatch(seat -> royale.contender(seat).knockedOutBy() == Royale.NOBODY);
    }

    @Test
    void seatsThatGoOutTogetherAreRankedByPointsThenLinesThenSeat() {
        knockOut(9, 20);
        field.game.board(8).tally.lines = 50;
        field.doom(6, 7, 8, 9);
        field.step();

        assertThat(royale.ranking()).containsExactly(9, 8, 6, 7, 20);
    }

    @Test
    void theLastTwoGiveAWinnerEvenIfTheyTopOutTogether() {
        Field duel = Field.royale(2, 7);
        duel.attack(1);
        duel.step();
        duel.doom(0, 1);

        assertThat(duel.step().finished).isTrue();
        assertThat(duel.game.winner()).isEqualTo(1);
        assertThat(duel.game.royale().ranking()).containsExactly(1, 0);
    }

    @Test
    void aFreeSeatIsOutAtOnceAndLast() {
        Setup full = Field.setup("royale", 3, 7);
        var players = new ArrayList<>(full.players());
        players.set(0, new Setup.Player("", Bytes.EMPTY));
        var shortField = new Field(new Setup(full.rules(), 7, Bytes.EMPTY, players));
        shortField.step();

        assertThat(shortField.game.royale().contender(0).place()).isEqualTo(3);
        assertThat(shortField.game.royale().sights(1).target()).isEqualTo(2);
    }

    @Test
    void aSeatSurvivesAShortAbsenceButNotALongOne() {
        field.away.addAll(List.of(0, 1));
        field.idle(Royale.AWAY_TICKS - 1);
        field.away.remove(1);
        field.step();

        assertThat(royale.ranking()).containsExactly(0);
    }

    @Test
    void aSeatThatIsAwayDoesNotWinByBeingLeft() {
        Field duel = Field.royale(2, 7);
        duel.away.add(0);
        duel.doom(1);
        duel.step();

        assertThat(duel.game.winner()).isEqualTo(1);
    }

    @Test
    void nobodyWinsIfAllStayAway() {
        Field duel = Field.royale(2, 7);
        duel.away.addAll(List.of(0, 1));
        duel.idle(Royale.AWAY_TICKS);

        assertThat(duel.game.winner()).isEqualTo(Blocks.DRAW);
    }

    @Test
    void gravityFollowsTheClockAndTheLastTickEndsAnyMatch() {
        Field duel = Field.royale(2, 7);
        while (!duel.game.isOver()) {
            duel.game.board(0).stack.copyFrom(new Stack());
            duel.game.board(1).stack.copyFrom(new Stack());
            duel.step();
        }

        assertThat(duel.game.ticks()).isEqualTo(Royale.LAST_TICK);
        assertThat(duel.game.board(0).level()).isEqualTo(Royale.LAST_TICK / Royale.LEVEL_TICKS);
        assertThat(duel.game.winner()).isZero();
    }

    @Test
    void eachAimFindsItsTarget() {
        knockOut(11, 30);
        field.attack(20, 12);
        IntStream.range(0, 40)
                .filter(seat -> seat != 20)
                .forEach(seat -> Aim.pick(seat == 13 ? 2 : 20, field.input(seat)));
        field.step();
        Aim.BADGES.write(field.input(0));
        Aim.KNOCKOUTS.write(field.input(1));
        Aim.ATTACKERS.write(field.input(2));
        field.step();

        assertThat(IntStream.range(0, 3).map(seat -> royale.sights(seat).target()))
                .containsExactly(11, 12, 13);
        assertThat(royale.sights(11).isTargetedBy(0)).isTrue();
        assertThat(royale.sights(20).isTargetedBy(0)).isFalse();
    }

    @Test
    void aRandomTargetChangesWithAttacksAndAPickHoldsUntilItIsOut() {
        var targets = new HashSet<Integer>();
        Aim.pick(5, field.input(1));
        for (int attack = 0; attack < 10; attack++) {
            field.attack(0);
            field.attack(1);
            field.step();
            targets.add(royale.sights(0).target());
        }
        assertThat(targets).hasSizeGreaterThan(5).doesNotContain(0);
        assertThat(royale.sights(1).target()).isEqualTo(5);

        field.doom(5);
        field.step();
        assertThat(royale.sights(1).isByHand()).isFalse();
        assertThat(royale.sights(1).target()).isNotIn(1, 5, Royale.NOBODY);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 40, 127})
    void aPickOfOneselfOrOfASeatThatIsOutOrAbsentDoesNothing(int pick) {
        field.doom(1);
        field.step();
        int target = royale.sights(0).target();
        Aim.pick(pick, field.input(0));
        field.step();

        assertThat(royale.sights(0).target()).isEqualTo(target);
    }

    @Test
    void randomBytesPlayAMatchToARanking() {
        var random = new SplittableRandom(1);
        while (!field.game.isOver()) {
            for (int seat = 0; seat < 40; seat++) {
                random.ints(random.nextInt(Action.PER_TICK + 1)).forEach(field.input(seat)::putByte);
            }
            field.step();
        }

        assertThat(royale.ranking().stream().map(seat -> royale.contender(seat).place()))
                .containsExactlyElementsOf(IntStream.rangeClosed(1, 40).boxed().toList());
    }

    @Test
    void botsThinOutSteadilyAndEveryRowIsAccountedFor() {
        Field bots = Field.royale(30, 2);
        var leftEachMinute = new ArrayList<Integer>();
        var aims = EnumSet.noneOf(Aim.class);
        while (!bots.game.isOver()) {
            bots.play();
            aims.add(bots.game.royale().sights(bots.game.ticks() % 30).aim());
            if (bots.game.ticks() % Duel.MINUTE == 0) {
                leftEachMinute.add(bots.game.royale().remaining());
            }
        }

        assertThat(leftEachMinute).hasSizeBetween(3, 5).doesNotHaveDuplicates();
        assertThat(leftEachMinute.get(0)).isGreaterThan(20);
        assertThat(aims).containsExactly(Aim.ALL);
        int[] hits = new int[30];
        bots.effects.stream()
                .filter(e -> e.kind() == Blocks.HIT)
                .forEach(e -> hits[e.seat()] += Hit.unpack(e.value()).rows());
        int sent = 0;
        for (int seat = 0; seat < 30; seat++) {
            Garbage garbage = bots.game.board(seat).garbage();
            assertThat(garbage.landed() + garbage.cancelled() + garbage.pending() + garbage.inFlight())
                    .isEqualTo(hits[seat]);
            sent += garbage.sent();
        }
        assertThat(sent).isGreaterThan(300).isEqualTo(IntStream.of(hits).sum());
    }

    @Test
    void aRestoredMatchGoesOnAlike() {
        knockOut(1, 2);
        field.attack(3, 4);
        field.step();
        Field restored = Field.royale(40, 0);
        Snapshot.of(field.game).restore(restored.game);
        for (Field each : List.of(field, restored)) {
            each.doom(4);
            IntStream.range(0, 200).forEach(tick -> {
                each.attack(0);
                each.step();
            });
        }

        assertThat(Snapshot.of(restored.game)).isEqualTo(Snapshot.of(field.game));
    }
}
