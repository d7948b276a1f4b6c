package dev.evenstep.input;

import dev.evenstep.Late;
import dev.evenstep.time.Nanos;
import dev.evenstep.transport.DatagramLink;

/**
 * Decides when the next packet of a match goes, for every sender in every mode. Time is counted in intervals of one frame at
 * 60 Hz.
 *
 * <ul>
 *   <li>Input that the receiver cannot have predicted goes at once, and again if the link loses or reorders packets.
 *   <li>After any other packet the sender names a gap until the next. {@link #affordableGap} gives the longest that is unlikely
 *       to stall the receiver.
 *   <li>While the link is congested, the gap is long whatever the sender wants.
 *   <li>A sender that {@link #count}s its datagrams never sends more than 75 in a second. News on every tick is then gathered.
 *   <li>In a match in which nothing happens, senders name the {@link #QUIET_GAP}.
 * </ul>
 */
public final class SendScheduler {
    public static final long INTERVAL = Nanos.SECOND / 60;

    /** Two packets in a row may be lost before a member counts as offline. */
    public static final int QUIET_GAP = 18;

    // With a burst of these, 75 in any second. Only news may use the last few of a burst.
    private static final long DATAGRAM_COST = Nanos.SECOND / 68;
    private static final int BURST = 6;
    private static final int RESERVED_FOR_NEWS = 2;

    /** Input so large that it needs several datagrams each time is still sent this often. */
    private static final long LONGEST_THROTTLE = 4 * INTERVAL;

    private static final double MAX_GAP = 5;
    private static final double MAX_GAP_WITH_LOSS = 2.5;
    private static final double CONGESTED_GAP = 4;

    /** The logarithm of the chance of a stall that a gap may take. */
    private static final double LOG_OF_RISK = Math.log(2e-5);

    private static final double NOTABLE_REORDERING = 0.004;
    private static final long NOTABLE_JITTER = 8 * Nanos.MILLI;
    private static final long MIN_TIME_BETWEEN_DUPLICATES = Nanos.SECOND / 7;

    private final int ticksPerInterval;
    private final int quietBurstTicks;
    private final Late late;
    private long sentAt;
    private int sentTick;
    private int gap = 1;

    /** Gaps are whole intervals, and this is the fraction that rounding has left over. */
    private double gapRemainder;

    private int repeats;
    private boolean duplicateNext;
    private long duplicateAllowedAt;
    private boolean congested;
    /** When the datagrams that have been counted leave room for another. */
    private long throttledUntil = Long.MIN_VALUE / 2;

    private int latestTick;
    private int ticksInLatestBurst = 1;

    public SendScheduler(int tickRate, Late late) {
        this.late = late;
        quietBurstTicks = (int) Nanos.toTicks(QUIET_GAP * INTERVAL * 0.75, tickRate);
        ticksPerInterval = (tickRate + 59) / 60;
    }

    /** Whether an interval's worth of ticks before {@code tick} has not been sent. */
    public boolean hasFullInterval(int tick) {
        return tick - sentTick >= ticksPerInterval;
    }

    /** Whether a member should send at once: it makes ticks one frame at a time, and the next frame would be too late. */
    public boolean isDueThisFrame(int tick) {
        return gap == 1 && hasFullInterval(tick);
    }

    /** The next packet has a cell that the receiver will have mispredicted, so each moment of delay is resimulated. */
    public void onUnpredictedInput(DatagramLink link) {
        // Jitter alone may be a queue, in which no packet overtakes another.
        boolean reorders =
                link.usualReordering() > NOTABLE_REORDERING && link.roundTrip().jitterNanos() > NOTABLE_JITTER;
        gap = 1;
        repeats = reorders || link.isLossy() ? 1 : 0;
        duplicateNext = reorders && !congested && sentAt >= duplicateAllowedAt;
    }

    /** When to send, given that the receiver could now be told of everything before {@code tick}. */
    public long dueNanos(int tick, boolean urgent) {
        if (tick > latestTick) {
            ticksInLatestBurst = tick - latestTick;
            latestTick = tick;
        }
        long allowed =
                Math.min(sentAt + LONGEST_THROTTLE, throttledUntil + (urgent ? 0 : RESERVED_FOR_NEWS * DATAGRAM_COST));
        return Math.max(allowed, wantedNanos(tick, urgent));
    }

    private long wantedNanos(int tick, boolean urgent) {
        if (urgent) {
            return sentAt + INTERVAL / 4;
        } else if (hasFullInterval(tick) && tick - sentTick + ticksInLatestBurst > gap * ticksPerInterval) {
            // Ticks that come in bursts are passed on as they come, if the next burst would be too late.
            return sentAt + INTERVAL / 2;
        } else if (gap == 1) {
            return sentAt + (tick > sentTick ? INTERVAL : INTERVAL * 3 / 2);
        }
        return sentAt + gap * INTERVAL + (tick > sentTick ? INTERVAL / 2 : gap * INTERVAL / 2);
    }

    /** When a sender that is stalled sends again: in time for each frame at 60 Hz, as a lost packet may be the cause. */
    public long stalledDueNanos() {
        return sentAt + (congested ? gap : 1) * INTERVAL * 15 / 16;
    }

    /** Whether to send this packet twice. Where packets overtake each other, the quicker of two is much the quicker. */
    public boolean takeDuplicate(long now) {
        if (!duplicateNext || throttledUntil > now) {
            duplicateNext = false;
            return false;
        }
        duplicateNext = false;
        duplicateAllowedAt = now + MIN_TIME_BETWEEN_DUPLICATES;
        return true;
    }

    /** This many datagrams have just gone. */
    public void count(int datagrams, long now) {
        long spent = Math.max(throttledUntil, now - (BURST - 1) * DATAGRAM_COST) + datagrams * DATAGRAM_COST;
        throttledUntil = Math.min(spent, now + Nanos.SECOND / 4);
    }

    /** Whether the receiver could be told of most of a quiet gap's ticks. That is how a quiet member's input comes. */
    public boolean hasQuietBurst(int tick) {
        return tick - sentTick >= quietBurstTicks;
    }

    /** A packet with the ticks before {@code tick} has gone. The next should follow after {@code wantedGap} intervals. */
    public void sent(int tick, double wantedGap, DatagramLink link, long now) {
        sentTick = tick;
        sentAt = now;
        // Where packets are queueing, more of them would only keep the queue from draining.
        congested = link.roundTrip().isCongested();
        gapRemainder += congested ? Math.max(CONGESTED_GAP, wantedGap) : repeats > 0 ? 1 : Math.max(1, wantedGap);
        repeats = Math.max(0, repeats - 1);
        gap = (int) gapRemainder;
        gapRemainder -= gap;
    }

    /** The gap after a packet with which the receiver can go on for {@code slackNanos}, counted from when it left. */
    public double affordableGap(double slackNanos, DatagramLink link) {
        // Of this many packets in a row, one all but surely arrives in time.
        double tries = LOG_OF_RISK / Math.log(link.usualLoss());
        if (late == Late.FILL) {
            // FILL promises that nobody stalls, so there each per cent of loss takes another.
            tries = Math.max(tries, 2 + 100 * link.usualLoss());
        }
        double spare = slackNanos - link.roundTrip().nanos() / 2;
        // However clean the link has been, one packet may be lost and the next be slow.
        double nanos = Math.min(spare / tries, (spare - link.roundTrip().jitterNanos() / 2) / 2);
        return Math.min(link.isLossy() ? MAX_GAP_WITH_LOSS : MAX_GAP, nanos / INTERVAL);
    }
}
