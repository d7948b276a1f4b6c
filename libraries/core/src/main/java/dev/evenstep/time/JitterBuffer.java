package dev.evenstep.time;

import java.time.Duration;

/**
 * The playout delay: how far behind the match's clock a member shows what it does not predict. That is a spectator's whole game,
 * and in the modes with views the parts of other players. It is just enough for the next rows or view to arrive before they are
 * needed, or what a spectator has chosen if that is more.
 */
public final class JitterBuffer {
    /** The time between two views, and one lost view. */
    private static final long MARGIN = Nanos.SECOND / 15;

    private final int tickRate;
    private final double spectatorTicks;
    private final double withheldTicks;
    private final PercentileEstimator lateness;

    /**
     * @param spectatorDelay the least by which a spectator stays behind
     * @param withheld how long the room keeps the match from a spectator
     * @param oneWayNanos stands for the lateness until there are samples
     */
    public JitterBuffer(int tickRate, Duration spectatorDelay, Duration withheld, double oneWayNanos) {
        this.tickRate = tickRate;
        spectatorTicks = Nanos.toTicks(spectatorDelay, tickRate);
        withheldTicks = Nanos.toTicks(withheld, tickRate);
        lateness = new PercentileEstimator(Nanos.toTicks(oneWayNanos, tickRate));
    }

    /** A tick has arrived when the match's clock was {@code ticksLate} beyond it. */
    public void arrived(double ticksLate, boolean spectating) {
        lateness.add(Math.max(0, Math.min(ticksLate - (spectating ? withheldTicks : 0), tickRate)));
    }

    public double delayTicks(boolean spectating) {
        double needed = lateness.ticks() + Math.max(2, Nanos.toTicks(MARGIN, tickRate));
        return spectating ? Math.max(spectatorTicks, withheldTicks + needed) : needed;
    }

    /** The least by which a spectator stays behind, whatever its link. */
    public int spectatorTicks() {
        return (int) Math.ceil(Math.max(spectatorTicks, withheldTicks));
    }
}
