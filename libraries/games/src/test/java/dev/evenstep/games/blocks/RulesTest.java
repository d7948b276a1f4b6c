package dev.evenstep.games.blocks;

import static dev.evenstep.games.blocks.Action.HARD_DROP;
import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Effect;
import dev.evenstep.Mode;
import dev.evenstep.Rules;
import dev.evenstep.Setup;
import dev.evenstep.Variant;
import dev.evenstep.games.Row;
import dev.evenstep.games.Snapshot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RulesTest {
    @Test
    void eachRuleTakesItsSeatsAndGarbageIsTheDefault() {
        assertThat(Blocks.TYPE.info().variants())
                .containsExactly(
                        new Variant("garbage", 2, 2),
                        new Variant("race", 1, 2),
                        new Variant("dig", 1, 2),
                        new Variant("switch", 2, 2),
                        new Variant("marathon", 1, 1),
                        new Variant("royale", 2, 100, List.of(Mode.AUTHORITATIVE)));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void theFortiethLineWinsARaceAndNoClearAttacks(int seats) {
        var table = new Table("race", seats);
        table.board.tally.lines = 32;
        Table.arrangeFourLines(table.board);
        table.play(HARD_DROP);

        assertThat(table.board.linesLeft()).isEqualTo(4);
        assertThat(table.last.effects).extracting(Effect::kind).containsExactly(Blocks.LOCK, Blocks.CLEAR);
        assertThat(table.rival.garbage().inFlight()).isZero();

        Table.arrangeFourLines(table.board);
        table.play(HARD_DROP);
        assertThat(table.last.finished).isTrue();
        assertThat(table.game.winner()).isZero();
        assertThat(table.board.reachedGoal()).isTrue();

        table.idle(5);
        assertThat(table.game.ticks()).isEqualTo(2);
    }

    @Test
    void finishingOnTheSameTickIsADraw() {
        var table = new Table("race", 2);
        for (Board board : List.of(table.board, table.rival)) {
            board.tally.lines = 39;
            Table.arrangeFourLines(board);
        }
        table.playBoth(HARD_DROP);

        assertThat(table.game.winner()).isEqualTo(Blocks.DRAW);
    }

    @ParameterizedTest
    @CsvSource({"race, 2, 1", "dig, 2, 1", "switch, 2, 1", "race, 1, -1", "dig, 1, -1", "marathon, 1, -1"})
    void aTopOutLoses(String rule, int seats, int winner) {
        var table = new Table(rule, seats);
        IntStream.range(0, 30).forEach(i -> table.play(HARD_DROP));

        assertThat(table.game.winner()).isEqualTo(winner);
        assertThat(table.board.isAlive()).isFalse();
        assertThat(table.board.reachedGoal()).isFalse();
    }

    @Test
    void bothSeatsDigTheSameTenRowsAtLevelOne() {
        var table = new Table("dig", 2);
        table.board.tally.lines = 50;

        assertThat(table.board.level()).isEqualTo(1);
        assertThat(table.board.buriedRowsLeft()).isEqualTo(10);
        assertThat(table.board.stack.matches(table.rival.stack)).isTrue();
        for (int y = 0; y < 10; y++) {
            assertThat(Integer.bitCount(table.board.stack.row(y))).isEqualTo(9);
            assertThat(table.board.stack.row(y)).isNotEqualTo(table.board.stack.row(y + 1));
        }
    }

    @Test
    void theLastBuriedRowWinsADig() {
        var table = new Table("dig", 2);
        Table.arrange(table.board, Piece.I, "###....###");
        table.play();
        assertThat(table.game.isOver()).isFalse();
        table.play(HARD_DROP);

        assertThat(table.game.winner()).isZero();
        assertThat(table.rival.garbage().inFlight()).isZero();
    }

    @Test
    void aMarathonGoesOnScoringAtEverHigherLevels() {
        var table = new Table("marathon", 1);
        table.board.tally.lines = 199;
        Table.arrangeFourLines(table.board);
        table.play(HARD_DROP);

        assertThat(table.board.score()).isGreaterThanOrEqualTo(20 * 800);
        assertThat(table.board.level()).isEqualTo(21);
        assertThat(table.game.isOver()).isFalse();
    }

    @Test
    void aSwitchIsAnnouncedAndSwapsEverything() {
        var switching = new Table("switch", 2);
        var plain = new Table();
        for (Table table : List.of(switching, plain)) {
            table.play(Action.HOLD, Action.LEFT, HARD_DROP);
            table.idle(1618);
            assertThat(table.game.isSwitchWarningOn()).isFalse();
            table.play();
        }
        assertThat(switching.values(Blocks.SWITCH_WARNING)).containsExactly(180L);
        assertThat(switching.game.isSwitchWarningOn()).isTrue();
        assertThat(switching.game.ticksUntilSwitch()).isEqualTo(180);

        for (Table table : List.of(switching, plain)) {
            table.idle(179);
            Table.arrangeFourLines(table.board);
            table.play(HARD_DROP);
        }
        assertThat(switching.values(Blocks.SWITCH)).containsExactly(1L);
        assertThat(switching.game.isSwitchWarningOn()).isFalse();
        assertThat(switching.game.board(0).garbage().inFlight()).isEqualTo(4);
        assertThat(Snapshot.of(switching.game.board(0))).isEqualTo(Snapshot.of(plain.game.board(1)));
        assertThat(Snapshot.of(switching.game.board(1))).isEqualTo(Snapshot.of(plain.game.board(0)));
    }

    @ParameterizedTest
    @CsvSource({"race, 2", "dig, 2", "switch, 2", "marathon, 1"})
    void aGameRestoredIntoAFreshOneGoesOnAlike(String rule, int seats) {
        Rules rules = Blocks.TYPE.rules(rule).withSeats(seats);
        Duel duel = new Duel(rules, 3, 2).run(300);
        duel.away = true;
        duel.run(40).away = false;
        duel.run(2000);

        Blocks game = Blocks.TYPE.create(duel.setup);
        var effects = new ArrayList<Effect>();
        for (int tick = 0; tick < duel.tick(); tick++) {
            if (tick % 11 == 0) {
                Snapshot saved = Snapshot.of(game);
                game = Blocks.TYPE.create(Setup.of(rules, tick));
                saved.restore(game);
            }
            var row = new Row(tick, duel.log.get(tick));
            game.step(row);
            effects.addAll(row.effects);
        }

        assertThat(effects).isEqualTo(duel.effects);
        assertThat(game.lastTickAway(0)).isEqualTo(339);
        assertThat(Snapshot.of(game)).isEqualTo(Snapshot.of(duel.game));
    }

    @ParameterizedTest
    @CsvSource({"race, 1", "race, 2", "dig, 1", "dig, 2", "switch, 2", "marathon, 1"})
    void randomBytesAndAbsencesPlayAMatchToItsEnd(String rule, int seats) {
        var random = new SplittableRandom(1);
        for (int match = 0; match < 20; match++) {
            var table = new Table(rule, seats);
            for (int tick = 0; tick < 10 * Duel.MINUTE && !table.game.isOver(); tick++) {
                byte[][] cells = new byte[seats][random.nextInt(match + 2)];
                Arrays.stream(cells).forEach(random::nextBytes);
                Arrays.setAll(cells, seat -> random.nextInt(4) == 0 ? null : cells[seat]);
                table.step(cells);
            }
            assertThat(table.last.finished).isTrue();
        }
    }
}
