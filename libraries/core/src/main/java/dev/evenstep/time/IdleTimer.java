package dev.evenstep.time;

/** Times how long nothing has been heard. Time during which this process itself was paused does not count. */
public final class IdleTimer {

    private static final long LONGEST_STEP = 250 * Nanos.MILLI;

    private long checkedAt = -1;
    private long nanos;

    public void reset() {
        checkedAt = -1;
        nanos = 0;
    }

    /** The silence when it was last timed. */
    public long nanos() {
        return nanos;
    }

    /** The silence so far. Call it several times a second. */
    public long nanos(long now) {
        nanos += checkedAt < 0 ? 0 : Math.min(now - checkedAt, LONGEST_STEP);
        checkedAt = now;
        return nanos;
    }
}
