package dev.evenstep.net.netty;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.time.Nanos;
import org.junit.jupiter.api.Test;

class LoopPacerTest {
    private final LoopPacer pace = new LoopPacer();
    private long now;
    private long longestWait;

    /** Has a datagram come {@code gap} after each turn, for a second, and returns how many turns that took. */
    private int turnsInASecond(long gap) {
        int turns = 0;
        for (long end = now + Nanos.SECOND; now < end; turns++) {
            long wait = pace.nanosBeforeTurn(now);
            longestWait = Math.max(longestWait, wait);
            now += Math.max(wait, gap);
        }
        return turns;
    }

    @Test
    void aFewPlayersNeverWaitEvenWhenTheyAllSendAtOnce() {
        for (int frame = 0; frame < 600; frame++) {
            for (int player = 0; player < 12; player++) {
                assertThat(pace.nanosBeforeTurn(frame * Nanos.SECOND / 60 + player))
                        .isZero();
            }
        }
    }

    @Test
    void aCrowdIsServedOnceInEachMillisecondUntilItHasGone() {
        assertThat(turnsInASecond(30 * Nanos.MICRO)).isBetween(1000, 1040);
        assertThat(longestWait).isLessThanOrEqualTo(Nanos.MILLI);

        now += 100 * Nanos.MILLI;
        assertThat(pace.nanosBeforeTurn(now)).isZero();
        assertThat(pace.nanosBeforeTurn(now)).isZero();
    }

    @Test
    void aLoopWhoseTurnsAreLongIsNotHeldUp() {
        turnsInASecond(Nanos.MILLI);

        assertThat(longestWait).isZero();
    }
}
