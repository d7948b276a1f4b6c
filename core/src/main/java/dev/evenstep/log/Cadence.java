package dev.evenstep.log;

import dev.evenstep.wire.Nanos;

/** Decides when a match's next packet goes: 60 a second at any tick rate, sooner for news, and on through a stall. */
public final class Cadence {
    private static final long INTERVAL = Nanos.SECOND / 60;

    private final int ticksPerPacket;
    private long sentAt;
    private int sentTick;

    /** The first packet is due shortly after {@code startNanos}. */
    public Cadence(int tickRate, long startNanos) {
        ticksPerPacket = (tickRate + 59) / 60;
        sentAt = startNanos;
    }

    /** Whether there is a packet's worth of new ticks before {@code tick}. */
    public boolean isFull(int tick) {
        return tick - sentTick >= ticksPerPacket;
    }

    /** When to send, given that the receiver could now be told of everything before {@code tick}. */
    public long dueNanos(int tick, boolean urgent) {
        if (urgent) {
            return sentAt + INTERVAL / 4;
        } else if (isFull(tick)) {
            return sentAt + INTERVAL / 2;
        }
        return sentAt + (tick > sentTick ? INTERVAL : INTERVAL * 3 / 2);
    }

    /** When a sender that is stalled sends again: in time for each frame at 60 Hz, as a lost packet may be the cause. */
    public long stalledDueNanos() {
        return sentAt + INTERVAL * 15 / 16;
    }

    public void sent(int tick, long now) {
        sentTick = tick;
        sentAt = now;
    }
}
