package dev.evenstep.weaver.substitutes;

import org.apache.commons.math3.util.FastMath;

/** Arithmetic that gives what the JVM gives, by operations whose results every platform agrees on. */
public final class PortableMath {
    /** From here on every double is a whole number. */
    private static final double WHOLE = 0x1p52;

    private PortableMath() {}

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

    public static double toRadians(double degrees) {
        return degrees * (FastMath.PI / 180);
    }

    public static double toDegrees(double radians) {
        return radians * (180 / FastMath.PI);
    }
}
