package dev.evenstep.time;

/** The room's clock of a match, in ticks. It is held back while the match stalls, so nobody has to catch up afterwards. */
public final class MatchClock {
    /** The {@link #stopTick} of a clock that runs on. */
    public static final int NO_STOP = Integer.MAX_VALUE;
    // Up to this much lateness is caught up, which keeps jitter from slowing the match.
    private static final long SLACK = 50 * Nanos.MILLI;

    private final long originNanos;
    private final int tickRate;
    private final int window;
    private int slip;

    /** No row from here on is confirmed, while players load or the match is paused. */
    private int stopTick = NO_STOP;

    /** Where it last stopped. It counts down to there before it goes on. */
    private int resumeTick;

    public MatchClock(long originNanos, int tickRate, int window) {
        this.originNanos = originNanos;
        this.tickRate = tickRate;
        this.window = window;
    }

    /** When tick 0 was first due. */
    public long originNanos() {
        return originNanos;
    }

    /** The clock's reading in ticks; negative during the first countdown. */
    public double position(long now) {
        return Math.min(unstoppedPosition(now), stopTick);
    }

    /** The furthest that it has read, which is more than its {@link #position} in the countdown after a pause. */
    public double furthestPosition(long now) {
        return Math.max(position(now), resumeTick);
    }

    public int stopTick() {
        return stopTick;
    }

    public boolean isStopping() {
        return stopTick != NO_STOP;
    }

    /** Whether a match that has confirmed so many rows is waiting for the clock, and not for anybody's input. */
    public boolean isHolding(int confirmed, long now) {
        return confirmed >= stopTick || position(now) < resumeTick;
    }

    public void stopAt(int tick) {
        stopTick = tick;
    }

    /** Slips by as much as leaves at least {@code countdownNanos} until the tick on which it stopped. */
    public void resume(long countdownNanos, long now) {
        slip += (int) Math.max(0, Math.ceil(unstoppedPosition(now + countdownNanos) - stopTick));
        resumeTick = stopTick;
        stopTick = NO_STOP;
    }

    /** What it would read had it not stopped. Members' clocks read this, since they stop their games instead. */
    public double unstoppedPosition(long now) {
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
        slip += position >= stopTick ? 0 : (int) Math.max(0, unstoppedPosition(now) - position);
    }

    /** Takes over any stop of an earlier room's clock. */
    public void restoreStop(int stopTick, int resumeTick) {
        this.stopTick = stopTick;
        this.resumeTick = resumeTick;
    }

    /** An earlier room's clock had slipped at least this far. */
    public void restoreSlip(int ticks) {
        slip = Math.max(slip, ticks);
    }

    public int resumeTick() {
        return resumeTick;
    }

    /** Holds the clock at the furthest tick that anyone could have reached. Whole ticks keep members' frames in phase. */
    public void holdIfStalled(int confirmed, long now) {
        holdAt(confirmed + window + Nanos.toTicks(SLACK, tickRate), now);
    }
}
