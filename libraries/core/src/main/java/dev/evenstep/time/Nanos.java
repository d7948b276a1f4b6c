package dev.evenstep.time;

import java.time.Duration;

/** Units of the engine's time: nanoseconds on a monotonic clock that a driver starts near zero. */
public final class Nanos {
    public static final long MICRO = 1_000;
    public static final long MILLI = 1_000_000;
    public static final long SECOND = 1_000_000_000;

    /** The latest time that the wire can name, some 35 years. Sums of such times cannot overflow. */
    public static final long MAX_MICROS = 1L << 50;

    public static final long NEVER = Long.MAX_VALUE;

    private Nanos() {}

    /** How many ticks at {@code tickRate} last {@code nanos}. */
    public static double toTicks(double nanos, int tickRate) {
        return nanos * tickRate / SECOND;
    }

    /** How long {@code ticks} at {@code tickRate} last. */
    public static Duration duration(double ticks, int tickRate) {
        return Duration.ofNanos((long) (ticks * SECOND / tickRate));
    }

    public static double toTicks(Duration time, int tickRate) {
        return toTicks((double) time.toNanos(), tickRate);
    }
}
