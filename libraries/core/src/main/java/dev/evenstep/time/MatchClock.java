package dev.evenstep.time;

/** The room's clock of a match, in ticks. It is held back while the match stalls, so nobody has to catch up afterwards. */
public final class MatchClock {
    // Up to this much lateness is caught up, which keeps jitter from slowing the match.
    private static final long SLACK = 50 * Nanos.MILLI;

    private final long originNanos;
    private final int tickRate;
    private final int window;
    private int slip;

    public MatchClock(long originNanos, int tickRate, int window) {
        this.originNanos = originNanos;
        this.tickRate = tickRate;
        this.window = window;
    }

    /** When tick 0 was first due. */
    public long originNanos() {
        return originNanos;
    }

    /** The clock's reading in ticks; negative during the countdown. */
    public double position(long now) {
        return Nanos.toTicks((double) (now - originNanos), tickRate) - slip;
    }

    public long nanosAt(double position) {
        return originNanos + (long) Math.ceil((position + slip) * Nanos.SECOND / tickRate);
    }

    /** How many ticks the clock has been held back in all. */
    public int slip() {
        return slip;
    }

    /** Holds the clock back by whole ticks, so that it is less than one beyond {@code position}. */
    public void holdAt(double position, long now) {
        slip += (int) Math.max(0, position(now) - position);
    }

    /** Goes on from where another room's clock stood. */
    public void slip(int ticks) {
        slip = ticks;
    }

    /** Holds the clock at the furthest tick that anyone could have reached. Whole ticks keep members' frames in phase. */
    public void holdIfStalled(int confirmed, long now) {
        holdAt(confirmed + window + Nanos.toTicks(SLACK, tickRate), now);
    }
}
