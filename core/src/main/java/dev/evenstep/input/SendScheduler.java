package dev.evenstep.input;

import dev.evenstep.Late;
import dev.evenstep.time.Nanos;
import dev.evenstep.transport.DatagramLink;

/**
 * Decides when a match's next packet goes. News goes at once, and is repeated as the link's quality calls for. Without news
 * a packet only lets the receiver run further, so it may wait for as long as the receiver has slack, less what lost packets
 * would cost. Without slack there are 60 a second at any tick rate, and on through a stall.
 */
public final class SendScheduler {
    /** The unit of a rest, and of slack: one frame at 60 Hz. */
    public static final long INTERVAL = Nanos.SECOND / 60;

    private static final double LONGEST_REST = 5;
    private static final double LONGEST_REST_WITH_LOSS = 2.5;
    /** The chance of a stall that a rest may take. */
    private static final double LOG_OF_RISK = Math.log(2e-5);

    private static final double CONGESTED_REST = 4;

    private static final double NOTABLE_REORDERING = 0.004;
    private static final long NOTABLE_JITTER = 8 * Nanos.MILLI;

    private static final long TWIN_PAUSE = Nanos.SECOND / 7;

    private final int ticksPerInterval;
    private final Late late;
    private long sentAt;
    private int sentTick;
    private int rest = 1;
    /** The fraction of an interval by which the rests so far have fallen short. */
    private double owed;

    private int repeats;
    private boolean twin;
    private boolean congested;
    private long twinAt;
    private int latestTick;
    private int stride = 1;

    public SendScheduler(int tickRate, Late late) {
        this.late = late;
        ticksPerInterval = (tickRate + 59) / 60;
    }

    /** Whether there is an interval's worth of new ticks before {@code tick}. */
    public boolean isFull(int tick) {
        return tick - sentTick >= ticksPerInterval;
    }

    /** Whether a member should send at once: it makes ticks one frame at a time, and the next frame would be too late. */
    public boolean isHurried(int tick) {
        return rest == 1 && isFull(tick);
    }

    /** The next packet has a cell that the receiver will have mispredicted, so each moment of delay is resimulated. */
    public void news(DatagramLink link) {
        // Jitter alone may be a queue, in which no packet overtakes another.
        boolean reorders =
                link.usualReordering() > NOTABLE_REORDERING && link.roundTrip().jitterNanos() > NOTABLE_JITTER;
        rest = 1;
        repeats = reorders || link.isLossy() ? 1 : 0;
        twin = reorders && !congested && sentAt >= twinAt;
    }

    /** When to send, given that the receiver could now be told of everything before {@code tick}. */
    public long dueNanos(int tick, boolean urgent) {
        if (tick > latestTick) {
            stride = tick - latestTick;
            latestTick = tick;
        }
        if (urgent) {
            return sentAt + INTERVAL / 4;
        } else if (isFull(tick) && tick - sentTick + stride > rest * ticksPerInterval) {
            // Ticks that come in bursts are passed on as they come, if the next burst would be too late.
            return sentAt + INTERVAL / 2;
        } else if (rest == 1) {
            return sentAt + (tick > sentTick ? INTERVAL : INTERVAL * 3 / 2);
        }
        return sentAt + rest * INTERVAL + (tick > sentTick ? INTERVAL / 2 : rest * INTERVAL / 2);
    }

    /** When a sender that is stalled sends again: in time for each frame at 60 Hz, as a lost packet may be the cause. */
    public long stalledDueNanos() {
        return sentAt + (congested ? rest : 1) * INTERVAL * 15 / 16;
    }

    /** Whether to send this packet twice. Where packets overtake each other, the quicker of two is much the quicker. */
    public boolean takeTwin(long now) {
        boolean taken = twin;
        twin = false;
        twinAt = taken ? now + TWIN_PAUSE : twinAt;
        return taken;
    }

    /** A packet has gone, after which the receiver needs no other for {@code slackNanos} plus its way there. */
    public void sent(int tick, double slackNanos, DatagramLink link, long now) {
        sentTick = tick;
        sentAt = now;
        // Where packets are queueing, more of them would only keep the queue from draining.
        congested = link.roundTrip().isCongested();
        owed += congested ? CONGESTED_REST : repeats > 0 ? 1 : Math.max(1, affordableRest(slackNanos, link));
        repeats = Math.max(0, repeats - 1);
        rest = (int) owed;
        owed -= rest;
    }

    private double affordableRest(double slackNanos, DatagramLink link) {
        // Of this many packets in a row, one all but surely arrives in time.
        double tries = LOG_OF_RISK / Math.log(link.usualLoss());
        // FILL promises that nobody stalls, so there each per cent of loss takes another.
        tries = late == Late.FILL ? Math.max(tries, 2 + 100 * link.usualLoss()) : tries;
        double spare = slackNanos - link.roundTrip().nanos() / 2;
        // However clean the link has been, one packet may be lost and the next be slow.
        double nanos = Math.min(spare / tries, (spare - link.roundTrip().jitterNanos() / 2) / 2);
        return Math.min(link.isLossy() ? LONGEST_REST_WITH_LOSS : LONGEST_REST, nanos / INTERVAL);
    }
}
