package dev.evenstep.weaver.substitutes;

import java.util.Random;
import org.apache.commons.math3.util.FastMath;

/** Gives the numbers that {@link Random} specifies, from fields that can be woven. */
@SuppressWarnings("UnsynchronizedOverridesSynchronized") // A game has one thread.
public class SavedRandom extends Random {
    private static final long MULTIPLIER = 0x5deece66dL;
    private static final int STATE_BITS = 48;
    private static final long MASK = (1L << STATE_BITS) - 1;

    // The superclass's constructor sets these, so they must have no initializer.
    private long state;
    private double spareGaussian;
    private boolean hasSpareGaussian;

    public SavedRandom() {
        super(UnseededRandom.seed());
    }

    public SavedRandom(long seed) {
        super(seed);
    }

    @Override
    public void setSeed(long seed) {
        state = (seed ^ MULTIPLIER) & MASK;
        hasSpareGaussian = false;
    }

    @Override
    protected int next(int bits) {
        state = (state * MULTIPLIER + 11) & MASK;
        return (int) (state >>> (STATE_BITS - bits));
    }

    /** Marsaglia's polar method, which makes two at a time. Its logarithm may differ from the JDK's in the last bit. */
    @Override
    public double nextGaussian() {
        hasSpareGaussian = !hasSpareGaussian;
        while (hasSpareGaussian) {
            double x = 2 * nextDouble() - 1;
            double y = 2 * nextDouble() - 1;
            double square = x * x + y * y;
            if (square > 0 && square < 1) {
                double scale = Math.sqrt(-2 * FastMath.log(square) / square);
                spareGaussian = y * scale;
                return x * scale;
            }
        }
        return spareGaussian;
    }
}
