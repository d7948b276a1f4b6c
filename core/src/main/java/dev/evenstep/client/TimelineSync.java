package dev.evenstep.client;

import dev.evenstep.input.LateInputMerger;
import dev.evenstep.replication.ViewSender;
import dev.evenstep.time.Nanos;
import dev.evenstep.time.TickPacer;
import java.time.Duration;

/**
 * The two clocks of a member with views. One runs ahead of the room, by as much as makes its input arrive just in time.
 * The other runs behind, by as much as makes the next view arrive before it is needed.
 */
final class TimelineSync {

    // Half a frame, as a tick runs in the frame nearest to it, and one lost packet.
    private static final long INPUT_MARGIN = 25 * Nanos.MILLI;

    final TickPacer ahead;

    private final TickPacer behind;
    private final int tickRate;
    private final double chosenDelay;
    private final PercentileEstimator lead;
    private final PercentileEstimator lag;

    /** How far each tick was ahead of the room's clock when its input first left. */
    private final float[] leads;

    private double roomPosition = Double.NEGATIVE_INFINITY;
    private int slip;
    private int sent;
    private int judged;
    private int viewed;

    TimelineSync(int tickRate, Duration spectatorDelay, double oneWayNanos) {
        this.tickRate = tickRate;
        ahead = new TickPacer(tickRate);
        behind = new TickPacer(tickRate);
        chosenDelay = Nanos.toTicks((double) spectatorDelay.toNanos(), tickRate);
        lead = new PercentileEstimator(Nanos.toTicks(oneWayNanos, tickRate));
        lag = new PercentileEstimator(lead.ticks());
        leads = new float[4 * tickRate];
    }

    /** The room has held its clock back by this many ticks in all. */
    void slip(int ticks) {
        roomPosition -= Math.max(0, ticks - slip);
        slip = Math.max(slip, ticks);
    }

    /** Starts a frame, and returns its length in ticks. Input is for {@code delay} ticks after the one that is shown. */
    double frame(long now, long sinceOriginNanos, int delay, boolean spectating) {
        roomPosition = Nanos.toTicks((double) sinceOriginNanos, tickRate) - slip;
        double leadTicks =
                Math.max(0, Math.min(lead.ticks(), tickRate)) + Nanos.toTicks(INPUT_MARGIN, tickRate) - delay;
        // The view after the one that is shown must be in hand, even if one is lost.
        double lagTicks = lag.ticks()
                + 2 * Math.max(1, (double) tickRate / ViewSender.PER_SECOND)
                + (spectating ? chosenDelay : 0);
        behind.advance(now, nanos(roomPosition - lagTicks));
        return ahead.advance(now, nanos(roomPosition + leadTicks));
    }

    private long nanos(double ticks) {
        return (long) (ticks * Nanos.SECOND / tickRate);
    }

    /** The match's clock in ticks; negative during the countdown. */
    double roomPosition() {
        return roomPosition;
    }

    /** The tick at which to show what is not predicted. */
    double shownPosition() {
        return behind.position();
    }

    /** The input for all ticks before {@code end} has left. */
    void sent(int end) {
        for (sent = Math.max(sent, end - leads.length); sent < end; sent++) {
            leads[sent % leads.length] = (float) (sent - roomPosition);
        }
    }

    /** The room has input up to {@code end}, the last of which came {@code earliness} before it was needed. */
    void arrived(int end, long earliness) {
        if (end > judged && end <= sent && end > sent - leads.length) {
            judged = end;
            lead.add(leads[(end - 1) % leads.length] - (double) earliness / LateInputMerger.EARLINESS_UNITS);
        }
    }

    /** A new presence epoch starts on {@code tick}, and nothing has been sent for it. */
    void restart(int tick) {
        sent = tick;
        judged = tick;
    }

    /** This frame brought the view of {@code tick}, which the room had {@code withheld} for that long. */
    void viewed(int tick, Duration withheld) {
        if (tick > viewed) {
            viewed = tick;
            lag.add(Math.min(
                    Math.max(0, roomPosition - tick - Nanos.toTicks((double) withheld.toNanos(), tickRate)), tickRate));
        }
    }
}
