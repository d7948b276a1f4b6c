package dev.evenstep.net.netty;

import dev.evenstep.time.Nanos;

/** Says when a loop may take its next turn: at once while it is quiet, and once in each {@link #GRAIN} while it is busy. */
final class LoopPacer {
    static final long GRAIN = Nanos.MILLI;

    // A little over a grain, so that a loop which needs every paced turn stays paced.
    private static final long TURN_COST = GRAIN * 9 / 8;
    private static final long BURST = 32 * GRAIN;

    private long spentUntil;
    private long lastGrain = -1;

    /** Counts a turn, and returns how long to wait before it. */
    long nanosBeforeTurn(long now) {
        spentUntil = Math.min(Math.max(spentUntil, now) + TURN_COST, now + 2 * BURST);
        long wait = spentUntil > now + BURST && now / GRAIN == lastGrain ? GRAIN - now % GRAIN : 0;
        lastGrain = (now + wait) / GRAIN;
        return wait;
    }
}
