package dev.evenstep.games.blocks;

import static dev.evenstep.games.blocks.Action.CW;
import static dev.evenstep.games.blocks.Action.HARD_DROP;
import static dev.evenstep.games.blocks.Action.LEFT;
import static dev.evenstep.games.blocks.Action.RIGHT;
import static dev.evenstep.games.blocks.Action.SOFT_DROP;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.evenstep.Setup;
import dev.evenstep.games.Cell;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AutoRepeatTest {
    private AutoRepeat keys = new AutoRepeat();

    /** The clock wraps round during each test, as {@link System#nanoTime} may. */
    private static long at(long millis) {
        return Long.MAX_VALUE + (millis - 100) * 1_000_000;
    }

    private List<Action> drain(long millis) {
        return drain(millis, Action.PER_TICK);
    }

    private List<Action> drain(long millis, int room) {
        var cell = new Cell(Setup.of(Blocks.TYPE.rules(), 1), 0, 0, 0, room);
        keys.drain(cell, at(millis));
        byte[] codes = cell.bytes();
        return IntStream.range(0, codes.length)
                .mapToObj(i -> Action.decode(codes[i]))
                .toList();
    }

    @Test
    void aHeldDirectionMovesOnceThenRepeatsAfterTheDelay() {
        keys.press(LEFT, at(0));
        keys.press(LEFT, at(50));
        assertThat(drain(149)).containsExactly(LEFT);
        assertThat(drain(150)).containsExactly(LEFT);
        assertThat(drain(182)).isEmpty();
        keys.release(LEFT, at(216));
        assertThat(drain(999)).containsExactly(LEFT, LEFT);
    }

    @Test
    void theLastDirectionWinsAndTheOtherResumesAfterIt() {
        keys.press(LEFT, at(0));
        keys.press(RIGHT, at(100));
        keys.release(RIGHT, at(260));
        assertThat(drain(409)).containsExactly(LEFT, RIGHT, RIGHT);
        assertThat(drain(410)).containsExactly(LEFT);
    }

    @Test
    void releasingTheOverriddenDirectionChangesNothing() {
        keys.press(LEFT, at(0));
        keys.press(RIGHT, at(10));
        keys.release(LEFT, at(100));

        assertThat(drain(160)).containsExactly(LEFT, RIGHT, RIGHT);
    }

    @Test
    void theSoftDropRepeatsInTimeOrderWithOtherKeys() {
        keys.press(LEFT, at(0));
        keys.press(SOFT_DROP, at(100));
        keys.press(CW, at(170));

        assertThat(drain(190)).containsExactly(LEFT, SOFT_DROP, SOFT_DROP, LEFT, SOFT_DROP, CW, LEFT);
    }

    @Test
    void tapsAndHardDropsNeverRepeat() {
        keys.tap(LEFT);
        keys.press(HARD_DROP, at(0));

        assertThat(drain(999)).containsExactly(LEFT, HARD_DROP);
    }

    @Test
    void whatDoesNotFitWaitsUpToABound() {
        keys.tap(CW);
        IntStream.range(0, 500).forEach(i -> keys.tap(LEFT));

        assertThat(drain(0, 2)).containsExactly(CW, LEFT);
        assertThat(drain(0, 500)).hasSize(AutoRepeat.MAX_QUEUED - 2);
    }

    @Test
    void repeatsDuringAStallLeaveRoomForPresses() {
        keys.press(LEFT, at(0));
        keys.press(HARD_DROP, at(60_000));

        assertThat(drain(60_000, 500)).hasSize(Action.PER_TICK + 1).endsWith(HARD_DROP);
    }

    @Test
    void anIntervalOfZeroCrossesTheBoardInATick() {
        keys = new AutoRepeat(Duration.ofMillis(80), Duration.ZERO, Duration.ZERO);
        keys.press(RIGHT, at(0));

        assertThat(drain(79)).hasSize(1);
        assertThat(drain(96)).hasSize(9);
    }

    @Test
    void aResetForgetsEverything() {
        keys.press(LEFT, at(0));
        keys.reset();

        assertThat(drain(999)).isEmpty();
    }

    @Test
    void aNegativeTimeIsRefused() {
        assertThatThrownBy(() -> new AutoRepeat(Duration.ofMillis(-1), Duration.ZERO, Duration.ZERO))
                .hasMessage("DAS must be from 0 to 10 seconds.");
    }
}
