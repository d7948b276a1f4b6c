package dev.evenstep.replication;

import dev.evenstep.protocol.RoomViewHeader;
import dev.evenstep.time.JitterBuffer;
import dev.evenstep.time.MatchClock;
import dev.evenstep.time.Nanos;
import dev.evenstep.time.PercentileEstimator;
import dev.evenstep.time.TickPacer;

/**
 * The two clocks of a member with views. One runs ahead of the room, by as much as makes its input arrive just in time.
 * The other runs behind, by as much as makes the next view arrive before it is needed.
 */
final class TimelineSync {

    // Half a frame, as a tick runs in the frame nearest to it, and one lost packet.
    private static final long INPUT_MARGIN = 25 * Nanos.MILLI;

    private final TickPacer ahead;
    private final TickPacer behind;
    private final int tickRate;
    private final JitterBuffer jitterBuffer;
    private final PercentileEstimator lead;

    /** How far each tick was ahead of the room's clock when its input first left. */
    private final float[] leads;

    private double roomPosition = Double.NEGATIVE_INFINITY;
    private int slip;
    private int stopTick = MatchClock.NO_STOP;
    private int sent;
    private int measured;
    private int viewed;

    TimelineSync(int tickRate, JitterBuffer jitterBuffer, double oneWayNanos) {
        this.tickRate = tickRate;
        this.jitterBuffer = jitterBuffer;
        ahead = new TickPacer(tickRate);
        behind = new TickPacer(tickRate);
        lead = new PercentileEstimator(Nanos.toTicks(oneWayNanos, tickRate));
        leads = new float[4 * tickRate];
    }

    /** The clock of input and prediction. */
    TickPacer ahead() {
        return ahead;
    }

    /** The room has held its clock back by this many ticks in all. */
    void slip(int ticks) {
        roomPosition -= Math.max(0, ticks - slip);
        slip = Math.max(slip, ticks);
    }

    /** For a recovered room, whose clock has slipped this far. The input that has been given says nothing of the way there. */
    void restartClock(int slipTicks) {
        slip = slipTicks;
        measured = sent;
        viewed = 0;
    }

    /** Starts a frame, and returns its length in ticks. Input is for {@code delay} ticks after the one that is shown. */
    double frame(long now, long sinceOriginNanos, int delay, int slowFrameMillis, boolean spectating) {
        roomPosition = Nanos.toTicks((double) sinceOriginNanos, tickRate) - slip;
        double wayTicks = Math.max(0, Math.min(lead.ticks(), tickRate))
                + Nanos.toTicks((double) slowFrameMillis * Nanos.MILLI, tickRate);
        // However long the delay, this clock stays ahead of the room's. Views would otherwise overtake it, and no tick
        // would be due.
        double leadTicks = Math.max(0, wayTicks - delay) + Nanos.toTicks((double) INPUT_MARGIN, tickRate);
        behind.advance(now, nanos(roomPosition - jitterBuffer.delayTicks(spectating)));
        return ahead.advance(now, nanos(roomPosition + leadTicks));
    }

    private long nanos(double ticks) {
        return (long) (ticks * Nanos.SECOND / tickRate);
    }

    /** Nothing beyond {@code tick} is shown, until the next call. */
    void stopAt(int tick) {
        stopTick = tick;
    }

    /** The tick at which to show what is not predicted. */
    double shownPosition() {
        return Math.min(behind.position(), stopTick);
    }

    /** The input for all ticks before {@code end} has left. */
    void sent(int end) {
        for (sent = Math.max(sent, end - leads.length); sent < end; sent++) {
            leads[sent % leads.length] = (float) (sent - roomPosition);
        }
    }

    /** The room has input up to {@code end}, the last of which came {@code earliness} before it was needed. */
    void arrived(int end, long earliness) {
        if (end > measured && end <= sent && end > sent - leads.length) {
            measured = end;
            lead.add(leads[(end - 1) % leads.length] - (double) earliness / RoomViewHeader.EARLINESS_UNITS);
        }
    }

    /** A new presence epoch starts on {@code tick}, and nothing has been sent for it. */
    void restart(int tick) {
        sent = tick;
        measured = tick;
    }

    /** This frame brought the view of {@code tick}. */
    void viewed(int tick, boolean spectating) {
        if (tick > viewed) {
            viewed = tick;
            jitterBuffer.arrived(roomPosition - tick, spectating);
        }
    }
}
