package dev.evenstep.transport;

import dev.evenstep.time.Nanos;
import java.util.Arrays;

/** Measures a link's round trip from pings, smoothed as TCP does. */
public final class RttEstimator {
    private static final int OUTSTANDING = 32;
    private static final long OUTLIER = 100 * Nanos.MILLI;

    /** Takes each measurement, with the peer's clock at the moment when {@code localNanos} is the best guess here. */
    @FunctionalInterface
    public interface Samples {
        Samples IGNORED = (rtt, local, peer) -> {};

        void sample(long rttNanos, long localNanos, long peerNanos);
    }

    /** A round trip this much over the shortest has been spent in a queue. */
    private static final long QUEUEING = 200 * Nanos.MILLI;

    private static final int CALM_SAMPLES = 10;
    // A longer route looks like a queue too, until the shortest round trip has crept up to it.
    private static final int CREEP = 32;

    private final int[] numbers = new int[OUTSTANDING];
    private final long[] sentAt = new long[OUTSTANDING];
    private final Samples samples;
    private int pings;
    private long answeredPingSentAt = Long.MIN_VALUE / 2;
    private double smoothed = -1;
    private long latest;
    private boolean doubted;
    private double shortest = Double.POSITIVE_INFINITY;
    private int congestedFor;

    /** Between one ping and the next, so that a change of route does not count as jitter for long. */
    private double variation;

    RttEstimator(Samples samples) {
        this.samples = samples;
        Arrays.fill(numbers, -1);
    }

    /** Zero until the first measurement. */
    public double nanos() {
        return Math.max(0, smoothed);
    }

    /** When the latest ping that has been answered was sent. The other end was listening at that time or later. */
    public long answeredPingSentAt() {
        return answeredPingSentAt;
    }

    /** Whether packets have lately been held up in a queue. */
    public boolean isCongested() {
        return congestedFor > 0;
    }

    public double jitterNanos() {
        return variation;
    }

    /** A time that few packets exceed in one direction. */
    public double oneWayBoundNanos() {
        return nanos() / 2 + variation;
    }

    void pinged(int number, long now) {
        numbers[pings] = number;
        sentAt[pings] = now;
        pings = (pings + 1) % OUTSTANDING;
    }

    /** The peer kept ping {@code number} for {@code heldNanos}, and answered at {@code peerNanos} on its clock. */
    void ponged(int number, long heldNanos, long peerNanos, long now) {
        for (int i = 0; i < OUTSTANDING; i++) {
            if (numbers[i] == number) {
                numbers[i] = -1;
                answeredPingSentAt = Math.max(answeredPingSentAt, sentAt[i]);
                long rtt = Math.max(0, now - sentAt[i] - heldNanos);
                // A lone slow ping, such as one that lay unread while a process was stopped, says nothing of the link.
                doubted = !doubted && smoothed >= 0 && rtt > 2 * smoothed + 4 * variation + OUTLIER;
                if (doubted) {
                    return;
                }
                variation += smoothed < 0 ? 0 : (Math.abs(rtt - latest) - variation) / 8;
                latest = rtt;
                shortest = Math.min((double) rtt, shortest + Math.max(0, rtt - shortest) / CREEP);
                congestedFor = rtt > shortest + QUEUEING ? CALM_SAMPLES : Math.max(0, congestedFor - 1);
                smoothed += smoothed < 0 ? rtt - smoothed : (rtt - smoothed) / 8;
                samples.sample(rtt, now - rtt / 2, peerNanos);
            }
        }
    }
}
