package dev.evenstep.weaver.substitutes;

import org.apache.commons.math3.util.FastMath;

/** Arithmetic by operations whose results every platform agrees on. But for sines and cosines, it gives just what the JVM gives. */
public final class PortableMath {
    /** From here on every double is a whole number. */
    private static final double WHOLE = 0x1p52;

    /** A physics step turns each body by a small angle. Up to this one, a few terms of Taylor's series are exact to the last bit or so. */
    private static final double SMALL_ANGLE = 0.25;

    private PortableMath() {}

    public static double sin(double angle) {
        if (angle == 0 || !(Math.abs(angle) <= SMALL_ANGLE)) {
            return angle == 0 ? angle : FastMath.sin(angle);
        }
        double square = angle * angle;
        double tail = 1.0 / 362_880 - square * (1.0 / 39_916_800 - square / 6_227_020_800.0);
        return angle - angle * square * (1.0 / 6 - square * (1.0 / 120 - square * (1.0 / 5040 - square * tail)));
    }

    public static double cos(double angle) {
        if (!(Math.abs(angle) <= SMALL_ANGLE)) {
            return FastMath.cos(angle);
        }
        double square = angle * angle;
        double tail = 1.0 / 40_320 - square * (1.0 / 3_628_800 - square / 479_001_600);
        return 1 - square * (0.5 - square * (1.0 / 24 - square * (1.0 / 720 - square * tail)));
    }

    public static double random() {
        return UnseededRandom.random();
    }

    public static int divide(int dividend, int divisor) {
        requireDivisor(divisor);
        return divisor == -1 ? -dividend : dividend / divisor;
    }

    public static long divide(long dividend, long divisor) {
        requireDivisor(divisor);
        return divisor == -1 ? -dividend : dividend / divisor;
    }

    public static int remainder(int dividend, int divisor) {
        requireDivisor(divisor);
        return dividend % divisor;
    }

    public static long remainder(long dividend, long divisor) {
        requireDivisor(divisor);
        return dividend % divisor;
    }

    private static void requireDivisor(long divisor) {
        if (divisor == 0) {
            throw new ArithmeticException("/ by zero");
        }
    }

    public static float remainder(float dividend, float divisor) {
        return (float) remainder((double) dividend, (double) divisor);
    }

    /** Long division in binary, in which every subtraction is exact. */
    public static double remainder(double dividend, double divisor) {
        if (!Double.isFinite(dividend) || Double.isNaN(divisor) || divisor == 0) {
            return Double.NaN;
        }
        double rest = Math.abs(dividend);
        double least = Math.abs(divisor);
        double multiple = least;
        while (2 * multiple <= rest) {
            multiple *= 2;
        }
        for (; rest >= least; multiple /= 2) {
            if (rest >= multiple) {
                rest -= multiple;
            }
        }
        return Math.copySign(rest, dividend);
    }

    public static long round(double value) {
        double floor = Math.floor(value);
        return (long) (value - floor >= 0.5 ? floor + 1 : floor);
    }

    public static int round(float value) {
        return (int) Math.max(Integer.MIN_VALUE, Math.min(Integer.MAX_VALUE, round((double) value)));
    }

    public static double rint(double value) {
        double size = Math.abs(value);
        // The sum has no bits for a fraction, so it is rounded to the nearest, and a tie to the even.
        return size < WHOLE ? Math.copySign(WHOLE + size - WHOLE, value) : value;
    }

    public static double ulp(double value) {
        return FastMath.ulp(value);
    }

    public static float ulp(float value) {
        return FastMath.ulp(value);
    }

    public static double toRadians(double degrees) {
        return degrees * (FastMath.PI / 180);
    }

    public static double toDegrees(double radians) {
        return radians * (180 / FastMath.PI);
    }
}
