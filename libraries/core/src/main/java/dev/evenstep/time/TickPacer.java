package dev.evenstep.time;

/** Stretches or shrinks ticks so that this member keeps to the match's clock, and says which tick a frame should show. */
public final class TickPacer {
    // Larger corrections are visible as a change in game speed.
    private static final double MAX_STRETCH = 0.02;

    // An error that would take seconds to stretch away is better jumped.
    private static final long MAX_ERROR = 50 * Nanos.MILLI;

    // A frame prefers to run exactly one tick, by this share of a frame, so that jitter does not give it 0 or 2.
    private static final double PREFERENCE = 0.05;

    private static final long CATCH_UP = 130 * Nanos.MILLI;

    private final int tickRate;
    private long updatedAt = -1;
    private double elapsed = Double.NEGATIVE_INFINITY;
    private double frameTicks;
    private int slip;

    public TickPacer(int tickRate) {
        this.tickRate = tickRate;
    }

    /** Starts a frame, given the best estimate of the time since tick 0 was first due. Returns its length in ticks. */
    public double advance(long now, long sinceOriginNanos) {
        double passed = updatedAt < 0 ? 0 : Nanos.toTicks((double) (now - updatedAt), tickRate);
        updatedAt = now;
        frameTicks += (Math.min(passed, 1) - frameTicks) / 8;
        double target = Nanos.toTicks((double) sinceOriginNanos, tickRate);
        double error = target - (elapsed + passed);
        if (elapsed < 0 || Math.abs(error) > Nanos.toTicks(MAX_ERROR, tickRate)) {
            elapsed = target;
        } else {
            elapsed += passed + Math.max(-MAX_STRETCH * passed, Math.min(MAX_STRETCH * passed, error));
        }
        return passed;
    }

    /** The room has held the clock back by this many ticks in all, for stalls. */
    public void slip(int ticks) {
        slip = Math.max(slip, ticks);
    }

    /** For a recovered room, whose clock need not have slipped as far as the last one's. */
    public void resetSlip(int ticks) {
        slip = ticks;
    }

    /** The match's clock in ticks; negative during the countdown. */
    public double position() {
        return elapsed - slip;
    }

    /**
     * Whether this frame should run {@code tick}. A tick belongs to the frame nearest to its time, not to the first one
     * after it, so that no member is on average later than another.
     */
    public boolean isDue(int tick, boolean firstOfFrame) {
        return tick <= position() + frameTicks * (0.5 + (firstOfFrame ? PREFERENCE : -PREFERENCE));
    }

    /** The most ticks that one frame may run, so that catching up does not freeze the screen. */
    public int budget() {
        return (int) Math.ceil(Nanos.toTicks(CATCH_UP, tickRate));
    }

    /** How far the clock is beyond the newest of {@code simulated} ticks. */
    public float alpha(int simulated) {
        return (float) Math.max(0, Math.min(1, position() + frameTicks / 2 - (simulated - 1)));
    }
}
