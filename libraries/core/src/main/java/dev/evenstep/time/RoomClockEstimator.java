package dev.evenstep.time;

/**
 * Estimates the room's clock from pings, with a Kalman filter over its offset and drift. A ping that took longer than
 * the quickest recent one may have lost that time in either direction, so it counts for less.
 */
public final class RoomClockEstimator {
    // All in seconds. Real clocks drift by a tenth of this or less; a virtual machine's can be far worse.
    private static final double FIRST_DRIFT = 0.003;
    private static final double DRIFT_NOISE = 0.0001;
    private static final double OFFSET_NOISE = 0.0002;
    private static final double BEST_SAMPLE = 0.0005;
    private static final double JUMP = 0.05;

    private final double[] recentRtts = new double[32];
    private int samples;
    private boolean mayHaveJumped;
    private long sampledAt;
    private double offset;
    private double drift;
    private double offsetVariance;
    private double driftVariance;
    private double covariance;

    public boolean isSet() {
        return samples > 0 && !mayHaveJumped;
    }

    /** The room has another clock. It is not set until the next sample, which is believed outright. */
    public void unset() {
        mayHaveJumped = true;
    }

    /** What the room's clock reads when this process's reads {@code now}. */
    public long roomNanos(long now) {
        return now + (long) (offset * Nanos.SECOND + drift * (now - sampledAt));
    }

    /** A ping took {@code rttNanos}. Halfway through, this clock read {@code localNanos} and the room's {@code peerNanos}. */
    public void sample(long rttNanos, long localNanos, long peerNanos) {
        double rtt = seconds(rttNanos);
        double error = seconds(peerNanos - roomNanos(localNanos));
        double dt = seconds(localNanos - sampledAt);
        offset += drift * dt;
        sampledAt = localNanos;
        recentRtts[samples % recentRtts.length] = rtt;
        // No path can explain an error of more than half its round trip: a clock has jumped, as after a suspend.
        if (samples++ == 0 || mayHaveJumped || Math.abs(error) > rtt / 2 + JUMP) {
            mayHaveJumped = false;
            offset += error;
            drift = 0;
            offsetVariance = square(BEST_SAMPLE + rtt / 4);
            driftVariance = square(FIRST_DRIFT);
            covariance = 0;
            return;
        }
        offsetVariance += dt * (2 * covariance + dt * driftVariance) + Math.abs(dt) * square(OFFSET_NOISE);
        covariance += dt * driftVariance;
        driftVariance += Math.abs(dt) * square(DRIFT_NOISE);

        double total = offsetVariance + square(uncertainty(rtt));
        offset += error * offsetVariance / total;
        drift += error * covariance / total;
        driftVariance -= covariance * covariance / total;
        covariance -= covariance * offsetVariance / total;
        offsetVariance -= offsetVariance * offsetVariance / total;
    }

    private double uncertainty(double rtt) {
        int count = Math.min(samples, recentRtts.length);
        double quickest = rtt;
        double sum = 0;
        for (int i = 0; i < count; i++) {
            quickest = Math.min(quickest, recentRtts[i]);
            sum += recentRtts[i];
        }
        // Even the quickest of a few pings was delayed somewhat, the more so the more they vary.
        return BEST_SAMPLE + (rtt - quickest) / 3 + (sum / count - quickest) / 6;
    }

    private static double seconds(long nanos) {
        return (double) nanos / Nanos.SECOND;
    }

    private static double square(double value) {
        return value * value;
    }
}
