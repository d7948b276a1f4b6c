package dev.evenstep.weaver.substitutes;

import java.util.Random;
import org.apache.commons.math3.util.FastMath;

/** Gives the JDK's numbers, from fields that can be woven. TeaVM's own methods derive other numbers from the same bits, so it replaces them. */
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

    @Override
    public boolean nextBoolean() {
        return next(1) == 1;
    }

    @Override
    public void nextBytes(byte[] bytes) {
        int word = 0;
        for (int i = 0; i < bytes.length; i++) {
            word = i % Integer.BYTES == 0 ? nextInt() : word >> Byte.SIZE;
            bytes[i] = (byte) word;
        }
    }

    @Override
    public int nextInt(int bound) {
        requireRange(bound > 0);
        if (Integer.bitCount(bound) == 1) {
            return (int) ((bound * (long) next(31)) >> 31);
        }
        while (true) {
            int drawn = next(31);
            // The last multiple of the bound is incomplete, and would favour the small numbers. There the sum
            // overflows.
            if (drawn - drawn % bound + (bound - 1) >= 0) {
                return drawn % bound;
            }
        }
    }

    @Override
    public int nextInt(int origin, int bound) {
        requireRange(origin < bound);
        int size = bound - origin;
        while (true) {
            int drawn = nextInt();
            int half = drawn >>> 1;
            if (Integer.bitCount(size) == 1) {
                return origin + (drawn & (size - 1));
            } else if (size > 0 ? half - half % size + (size - 1) >= 0 : drawn >= origin && drawn < bound) {
                return size > 0 ? origin + half % size : drawn;
            }
        }
    }

    @Override
    public long nextLong(long bound) {
        return nextLong(0, bound);
    }

    @Override
    public long nextLong(long origin, long bound) {
        requireRange(origin < bound);
        long size = bound - origin;
        while (true) {
            long drawn = nextLong();
            long half = drawn >>> 1;
            if (Long.bitCount(size) == 1) {
                return origin + (drawn & (size - 1));
            } else if (size > 0 ? half - half % size + (size - 1) >= 0 : drawn >= origin && drawn < bound) {
                return size > 0 ? origin + half % size : drawn;
            }
        }
    }

    @Override
    public float nextFloat(float bound) {
        return nextFloat(0, bound);
    }

    @Override
    public float nextFloat(float origin, float bound) {
        requireRange(origin < bound && Float.isFinite(bound - origin));
        return Math.min(nextFloat() * (bound - origin) + origin, Math.nextDown(bound));
    }

    @Override
    public double nextDouble(double bound) {
        return nextDouble(0, bound);
    }

    @Override
    public double nextDouble(double origin, double bound) {
        requireRange(origin < bound && Double.isFinite(bound - origin));
        return Math.min(nextDouble() * (bound - origin) + origin, Math.nextDown(bound));
    }

    private static void requireRange(boolean valid) {
        if (!valid) {
            throw new IllegalArgumentException("The bound must be finite, and above the origin or zero.");
        }
    }

    /** This and {@link #nextExponential} have the JDK's distribution, but not its numbers, which come from its own tables. */
    @Override
    public double nextGaussian(double mean, double deviation) {
        return mean + deviation * nextGaussian();
    }

    @Override
    public double nextExponential() {
        return 0 - FastMath.log(1 - nextDouble());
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
