package dev.evenstep.games.bomber;

import static dev.evenstep.games.bomber.Bomber.BOMB;
import static dev.evenstep.games.bomber.Bomber.DOWN;
import static dev.evenstep.games.bomber.Bomber.LEFT;
import static dev.evenstep.games.bomber.Bomber.RIGHT;
import static dev.evenstep.games.bomber.Bomber.UP;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MovementTest {
    private final Yard yard = Yard.open(2);
    private final Player player = yard.game.player(0);

    private void assertAt(double column, double row) {
        assertThat(new double[] {player.x(), player.y()}).containsExactly(column * Player.UNITS, row * Player.UNITS);
    }

    @Test
    void aPlayerWalksThreeTilesASecond() {
        yard.hold(60, RIGHT);

        assertAt(4, 1);
    }

    @Test
    void wallsAndBlocksStopAPlayer() {
        yard.arena.putBlock(yard.arena.place(1, 3));
        yard.hold(30, UP);
        assertAt(1, 1);
        yard.hold(60, DOWN);
        assertAt(1, 2);
    }

    @ParameterizedTest
    @CsvSource({"25, 3, 1.25", "35, 3, 1.75", "45, 3, 1.75", "20, 2, 1"})
    void aPlayerSlidesRoundACornerUnlessFacingThePillar(int ticksRight, double column, double row) {
        yard.hold(ticksRight, RIGHT);
        yard.hold(20, DOWN);

        assertAt(column, row);
    }

    @Test
    void oppositeKeysCancel() {
        yard.put(0, 3, 3);
        yard.hold(20, LEFT | RIGHT | UP | DOWN);
        assertAt(3, 3);
        yard.hold(20, LEFT | RIGHT | DOWN);
        assertAt(3, 4);
    }

    @Test
    void theNewerOfTwoKeysTakesTheNextTurning() {
        yard.hold(20, RIGHT);
        yard.hold(40, RIGHT | DOWN);
        assertAt(3, 2);
        yard.hold(1, DOWN);
        yard.hold(39, RIGHT | DOWN);
        assertAt(4, 3);
    }

    @Test
    void aPlayerCanLeaveABombButNotReturn() {
        yard.hold(20, BOMB | RIGHT);
        yard.hold(20, LEFT);

        assertAt(2, 1);
    }

    @Test
    void speedRisesToFiveTilesASecond() {
        IntStream.range(0, 9).forEach(i -> player.collect(PowerUp.SPEED));
        yard.hold(60, RIGHT);

        assertAt(6, 1);
    }
}
