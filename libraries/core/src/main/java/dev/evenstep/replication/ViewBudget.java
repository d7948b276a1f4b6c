package dev.evenstep.replication;

import dev.evenstep.time.Nanos;
import dev.evenstep.transport.ResumableStream;

/** A token bucket of bytes, which keeps one member's views and control messages together within its budget. */
final class ViewBudget {
    /** The rest is for TCP's acknowledgements, and for a last part that is longer than the credit. */
    private static final double SHARE_USED = 0.97;

    /** Entities change in bursts, as when many collide at once. */
    private static final double BURST_SECONDS = 0.08;

    private final double bytesPerSecond;
    private final ResumableStream stream;

    /** What the next view may take. It is negative after one that took more. */
    private double credit;

    /** What the stream has carried and has not been paid for. */
    private double streamDebt;

    private long streamBytes;
    private long refilledAt;

    ViewBudget(int bytesPerSecond, ResumableStream stream, long now) {
        this.bytesPerSecond = SHARE_USED * bytesPerSecond;
        this.stream = stream;
        streamBytes = stream.wireBytes();
        refilledAt = now;
    }

    double credit() {
        return credit;
    }

    /** Adds what has been earned. Other members decide much of what the stream carries, such as notes, so that never takes more than half. */
    void refill(long now) {
        double earned = bytesPerSecond * (now - refilledAt) / Nanos.SECOND;
        refilledAt = now;
        streamDebt = Math.min(bytesPerSecond, streamDebt + takeStreamBytes());
        double repaid = Math.min(streamDebt, earned / 2);
        streamDebt -= repaid;
        credit = Math.min(bytesPerSecond * BURST_SECONDS, credit + earned - repaid);
    }

    /** Pays for a datagram, and for any view that has gone by the stream since {@link #refill}. */
    void spend(int datagramBytes) {
        credit -= datagramBytes + takeStreamBytes();
    }

    private long takeStreamBytes() {
        long before = streamBytes;
        streamBytes = stream.wireBytes();
        return streamBytes - before;
    }
}
