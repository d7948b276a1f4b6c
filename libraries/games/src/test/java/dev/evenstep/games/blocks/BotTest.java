package dev.evenstep.games.blocks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Effect;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BotTest {
    private static final int SECOND = 60;

    @ParameterizedTest
    @ValueSource(ints = {0, 2, 8, 30})
    void duelsAreFoughtAtAHumanPaceAndDecidedByGarbage(int delay) {
        var clears = new ArrayList<Clear>();
        for (int seed = 1; seed <= 3; seed++) {
            Duel duel = new Duel(seed, delay).run(10 * Duel.MINUTE);

            assertThat(duel.game.winner()).isIn(0, 1);
            assertThat(duel.rows(Blocks.LANDED, 1 - duel.game.winner())).isGreaterThan(15);
            for (int seat = 0; seat < 2; seat++) {
                int pieces = duel.effects(Blocks.LOCK, seat).size();
                assertThat((double) pieces * SECOND / duel.tick()).isBetween(1.5, 2.5);
                assertThat(duel.rows(Blocks.ATTACK, seat)).isGreaterThan(pieces / 5);
                assertThat(duel.game.board(seat).held()).isNotNull();
                duel.effects(Blocks.CLEAR, seat).forEach(effect -> clears.add(Clear.unpack(effect.value())));
            }
        }
        assertThat(clears)
                .anyMatch(clear -> clear.lines() == 4 && clear.isBackToBack())
                .anyMatch(clear -> clear.lines() == 2 && clear.spin() == Spin.FULL)
                .anyMatch(clear -> clear.lines() > 0 && clear.combo() >= 3);
    }

    @Test
    void theBotDigsOutOfAHighStack() {
        var duel = new Duel(1, 4);
        Board board = duel.game.board(0);
        IntStream.range(0, 15).forEach(row -> board.stack.raise(row / 3 * 2));
        duel.run(30 * SECOND);
        long garbageLeft = IntStream.range(0, Board.ROWS)
                .filter(y -> board.tile(0, y) == Tile.GARBAGE || board.tile(1, y) == Tile.GARBAGE)
                .count();

        assertThat(board.isAlive()).isTrue();
        assertThat(garbageLeft)
                .as("only rows that landed later are left")
                .isLessThanOrEqualTo(board.garbage().landed());
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 20, 90})
    void lateActionsAreNotSentAgain(int lateTicks) {
        var duel = new Duel(2, 4);
        for (int outage = 0; outage < 10; outage++) {
            duel.run(47);
            duel.blocked = true;
            duel.run(lateTicks);
            duel.blocked = false;
        }

        assertStillPlaysWell(duel);
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 30})
    void theBotCopesWhenARollbackPutsGarbageUnderItsPlan(int delay) {
        var duel = new Duel(2, delay);
        Board board = duel.game.board(0);
        for (int surprise = 0; surprise < 6; surprise++) {
            do {
                duel.run(61);
            } while (board.ghostDistance() == 0 && !duel.game.isOver());
            board.stack.raise(surprise);
        }

        assertStillPlaysWell(duel);
    }

    @Test
    void theBotGoesOnAfterItsActionsAreLost() {
        Duel duel = new Duel(2, 30).run(5 * SECOND);
        duel.loseActionsInTransit();

        assertStillPlaysWell(duel.run(3 * SECOND));
    }

    @Test
    void aNewBotTakesOverInTheMiddleOfAMatch() {
        Duel duel = new Duel(2, 8).run(5 * SECOND);
        duel.restartBots();

        assertStillPlaysWell(duel);
    }

    @Test
    void theDelayMayChangeDuringAMatch() {
        var duel = new Duel(2, 0);
        for (int change = 1; change <= 20; change++) {
            duel.run(31).delay = change * 13 % 31;
        }

        assertStillPlaysWell(duel);
    }

    private static void assertStillPlaysWell(Duel duel) {
        int linesBefore = duel.game.board(0).lines();
        duel.run(15 * SECOND);
        List<Effect> locks = duel.effects(Blocks.LOCK, 0);

        assertThat(duel.game.isOver()).isFalse();
        assertThat(duel.game.board(0).lines() - linesBefore).isGreaterThanOrEqualTo(6);
        for (int i = 2; i < locks.size(); i++) {
            assertThat(locks.get(i).tick() - locks.get(i - 2).tick()).isGreaterThan(SECOND / 3);
        }
    }
}
