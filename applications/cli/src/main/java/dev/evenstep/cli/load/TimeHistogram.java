package dev.evenstep.cli.load;

import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;

/** Samples of a time, to the millisecond. Any thread may add to it or read it. */
public final class TimeHistogram {
    private static final int LONGEST_MILLIS = 10_000;

    /** Nearly every sample goes to the same count, on which threads would otherwise contend. */
    private final LongAdder[] counts =
            Stream.generate(LongAdder::new).limit(LONGEST_MILLIS + 1).toArray(LongAdder[]::new);

    void add(double millis) {
        counts[(int) Math.min(Math.round(millis), LONGEST_MILLIS)].increment();
    }

    long count() {
        return Stream.of(counts).mapToLong(LongAdder::sum).sum();
    }

    /** The time that this share of the samples did not exceed. */
    public int millis(double share) {
        long left = (long) Math.ceil(share * count());
        int millis = 0;
        while ((left -= counts[millis].sum()) > 0) {
            millis++;
        }
        return millis;
    }
}
