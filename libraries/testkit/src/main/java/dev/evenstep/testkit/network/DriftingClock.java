package dev.evenstep.testkit.network;

/** One machine's clock, which starts at its own time and runs at its own rate. */
public record DriftingClock(long offsetNanos, double rate) {
    long local(long global) {
        return offsetNanos + (long) (global * rate);
    }

    /** A simulation time at which this clock has reached {@code local}. */
    long global(long local) {
        return (long) Math.ceil((local - offsetNanos) / rate) + 1;
    }
}
