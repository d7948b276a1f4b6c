package dev.evenstep.time;

import java.util.Arrays;

/** Follows a delay that varies, and gives a figure that few of the recent ones have exceeded. */
public final class PercentileEstimator {
    private static final int KEPT = 60;
    private static final double SHARE_COVERED = 0.9;

    private final double[] recent = new double[KEPT];
    private final double[] sorted = new double[KEPT];
    private int samples;
    private double ticks;

    /** {@code guess} stands until there are samples. */
    public PercentileEstimator(double guess) {
        ticks = guess;
    }

    public double ticks() {
        return ticks;
    }

    public void add(double sample) {
        recent[samples++ % KEPT] = sample;
        // One slow packet says little, and the figure need not move with each.
        if (samples % 4 == 0) {
            int count = Math.min(samples, KEPT);
            System.arraycopy(recent, 0, sorted, 0, count);
            Arrays.sort(sorted, 0, count);
            ticks = sorted[(int) (SHARE_COVERED * (count - 1))];
        }
    }
}
