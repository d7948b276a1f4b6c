package dev.evenstep.cli.load;

import dev.evenstep.time.Nanos;

/**
 * When the ticks of one match are due at one client: at the tick rate, in step with the promptest tick of the last one to
 * two seconds. It forgets older ones because clocks drift, and because a room holds its clock back after a stall.
 */
final class TickSchedule {
    private final int tickRate;
    private int second;

    // When the match would have begun, by the promptest tick of this second of play and of the one before.
    private long origin = Long.MAX_VALUE;
    private long earlierOrigin = Long.MAX_VALUE;

    TickSchedule(int tickRate) {
        this.tickRate = tickRate;
    }

    void saw(int tick, long now) {
        if (tick / tickRate != second) {
            second = tick / tickRate;
            earlierOrigin = origin;
            origin = Long.MAX_VALUE;
        }
        origin = Math.min(origin, now - tick * Nanos.SECOND / tickRate);
    }

    /** Only once it has seen a tick. */
    long dueNanos(int tick) {
        return Math.min(origin, earlierOrigin) + tick * Nanos.SECOND / tickRate;
    }
}
