package dev.evenstep.rollback.join;

import dev.evenstep.time.Nanos;

/** Spaces out the chunks of a snapshot, by their compressed sizes. */
final class SnapshotPacer {
    /** It leaves a home's uplink room for the match. */
    private static final int BYTES_PER_SECOND = 640 << 10;

    /** How often its owner should look whether it may send. */
    static final long POLL_INTERVAL = 6 * Nanos.MILLI;

    /** A sender that is called once a frame makes up for this much time at once. */
    private static final long MAX_BURST = 50 * Nanos.MILLI;

    private long sendAt;

    boolean maySend(long now) {
        return sendAt <= now;
    }

    void onSent(int bytes, long now) {
        sendAt = Math.max(sendAt, now - MAX_BURST) + Nanos.SECOND * bytes / BYTES_PER_SECOND;
    }
}
