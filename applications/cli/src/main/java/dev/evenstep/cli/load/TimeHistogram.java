package dev.evenstep.cli.load;

import java.util.concurrent.atomic.AtomicLongArray;
import java.util.stream.IntStream;

/** Samples of a time, to the millisecond. Any thread may add to it or read it. */
public final class TimeHistogram {
    private static final int LONGEST_MILLIS = 10_000;

    private final AtomicLongArray counts = new AtomicLongArray(LONGEST_MILLIS + 1);

    void add(double millis) {
        counts.incrementAndGet((int) Math.min(Math.round(millis), LONGEST_MILLIS));
    }

    /** The time that this share of the samples did not exceed. */
    public int millis(double share) {
        long left = (long) Math.ceil(share
                * IntStream.rangeClosed(0, LONGEST_MILLIS)
                        .mapToLong(counts::get)
                        .sum());
        int millis = 0;
        while ((left -= counts.get(millis)) > 0) {
            millis++;
        }
        return millis;
    }
}
