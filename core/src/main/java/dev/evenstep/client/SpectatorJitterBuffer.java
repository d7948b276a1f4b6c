package dev.evenstep.client;

import dev.evenstep.time.Nanos;
import java.time.Duration;

/**
 * How far a spectator stays behind the match's clock: its chosen delay, and just enough more to hide late rows. It is for
 * lockstep and rollback; in the modes with views, {@link TimelineSync} does this.
 */
final class SpectatorJitterBuffer {
    private final double chosen;
    private final int tickRate;
    private double buffer;
    private double watched;
    private int leastSpare = Integer.MAX_VALUE;

    SpectatorJitterBuffer(Duration delay, int tickRate) {
        this.tickRate = tickRate;
        chosen = Nanos.toTicks((double) delay.toNanos(), tickRate);
        buffer = tickRate / 10.0;
    }

    /** The most that it can be, in ticks. */
    int most() {
        return (int) Math.ceil(chosen);
    }

    double ticks() {
        return chosen + buffer;
    }

    /** A frame of {@code passed} ticks ended with {@code spare} rows in hand, or {@code starved} of one that was due. */
    void frame(double passed, int spare, boolean starved) {
        buffer = Math.min(tickRate, buffer + (starved ? passed : 0));
        leastSpare = Math.min(leastSpare, spare);
        watched += passed;
        if (watched > 2 * tickRate) {
            buffer = Math.max(0, buffer - Math.max(0, leastSpare - tickRate / 20.0));
            watched = 0;
            leastSpare = Integer.MAX_VALUE;
        }
    }
}
