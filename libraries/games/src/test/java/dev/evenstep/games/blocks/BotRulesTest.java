package dev.evenstep.games.blocks;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BotRulesTest {
    private static final int SECOND = 60;

    private static Duel solo(String rule, long seed, int delay) {
        return new Duel(Blocks.TYPE.rules(rule).withSeats(1), seed, delay);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 8, 30})
    void theBotRacesWithFewSparePieces(int delay) {
        Duel duel = solo("race", delay, delay).run(50 * SECOND);

        assertThat(duel.game.winner()).isZero();
        assertThat(duel.effects(Blocks.LOCK, 0).size()).isBetween(100, 112);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 8, 30})
    void theBotDigsDown(int delay) {
        assertThat(solo("dig", delay, delay).run(30 * SECOND).game.winner()).isZero();
    }

    @Test
    void theBotScoresWithDifficultClearsInAMarathon() {
        Duel duel = solo("marathon", 1, 8).run(2 * Duel.MINUTE);

        assertThat(duel.game.isOver()).isFalse();
        assertThat(duel.game.board(0).level()).isGreaterThan(6);
        assertThat(duel.effects(Blocks.CLEAR, 0))
                .filteredOn(effect -> Clear.unpack(effect.value()).isBackToBack())
                .hasSizeGreaterThan(5);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 8, 30})
    void theBotsPlayOnAfterASwitchAndGarbageIsConserved(int delay) {
        var duel = new Duel(Blocks.TYPE.rules("switch"), 2, delay);
        duel.run(Rule.SWITCH_TICKS - 1);
        int[] sent = {duel.game.actionsTaken(0), duel.game.actionsTaken(1)};
        duel.run(1 + delay);
        assertThat(sent)
                .as("no key meant for the old board reaches the new one")
                .containsExactly(duel.game.actionsTaken(0), duel.game.actionsTaken(1));
        int[] lines = {duel.game.board(0).lines(), duel.game.board(1).lines()};
        duel.run(15 * SECOND);

        assertThat(duel.game.isOver()).isFalse();
        for (int seat = 0; seat < 2; seat++) {
            Garbage to = duel.game.board(seat).garbage();
            assertThat(duel.game.board(seat).lines() - lines[seat]).isGreaterThanOrEqualTo(6);
            assertThat(to.landed() + to.cancelled() + to.pending() + to.inFlight())
                    .isPositive()
                    .isEqualTo(duel.game.board(1 - seat).garbage().sent());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"race", "dig"})
    void freshBotsFinishFromSnapshots(String rule) {
        Duel duel = solo(rule, 4, 8);
        for (int i = 0; i < 40; i++) {
            duel.run(97).resumeFromSnapshot();
        }

        assertThat(duel.game.winner()).isZero();
    }

    @Test
    void theBotPlaysAtOnceAfterAnAbsenceDroppedItsActions() {
        Duel duel = solo("race", 1, 30).run(2 * SECOND);
        duel.away = true;
        duel.run(10).away = false;
        int taken = duel.game.actionsTaken(0);

        assertThat(duel.run(40).game.actionsTaken(0)).isGreaterThan(taken);
        assertThat(duel.run(Duel.MINUTE).game.winner()).isZero();
    }
}
