package dev.evenstep.cli.load;

import dev.evenstep.Refusal;
import dev.evenstep.time.Nanos;
import java.util.DoubleSummaryStatistics;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** What a load test has counted so far. Any thread may add to it or read it. */
public final class LoadCounters {
    /** A tick runs in the frame nearest to its time, which may put it a frame and a tenth behind its promptest neighbour. */
    private static final long ON_TIME = 20 * Nanos.MILLI;

    // Failures count from the first connection.
    public final LongAdder rooms = new LongAdder();
    public final LongAdder playing = new LongAdder();
    /** Counts a bot each time that its match ends, for whatever reason. */
    public final LongAdder ended = new LongAdder();

    public final LongAdder desyncs = new LongAdder();

    // These count only while it measures.
    public final LongAdder matches = new LongAdder();
    public final LongAdder winners = new LongAdder();
    public final LongAdder ticks = new LongAdder();
    public final LongAdder stalledTicks = new LongAdder();
    public final LongAdder lateInputs = new LongAdder();
    public final LongAdder sentPackets = new LongAdder();
    public final LongAdder receivedPackets = new LongAdder();
    public final TimeHistogram roundTrips = new TimeHistogram();
    public final TimeHistogram tickLateness = new TimeHistogram();

    // One value for each bot, a second. These are only for the thread that closes the test.
    public final DoubleSummaryStatistics tickRates = new DoubleSummaryStatistics();
    public final DoubleSummaryStatistics wireRates = new DoubleSummaryStatistics();

    private final LongAdder lateTicks = new LongAdder();
    private final LongAdder frames = new LongAdder();
    private final LongAdder framesOnTime = new LongAdder();
    private final Set<String> dropped = new HashSet<>();
    private @Nullable String firstFailure;
    private @Nullable Refusal refusal;
    private volatile boolean measuring;

    public void measure() {
        measuring = true;
    }

    boolean isMeasuring() {
        return measuring;
    }

    /** A bot counts once, however often it is dropped. */
    synchronized void drop(String bot, String why) {
        dropped.add(bot);
        fail(bot + " was dropped: " + why);
    }

    synchronized void refused(Refusal why) {
        refusal = refusal == null ? why : refusal;
    }

    synchronized void fail(String why) {
        firstFailure = firstFailure == null ? why : firstFailure;
    }

    void tick(long delayNanos) {
        tickLateness.add(delayNanos / (double) Nanos.MILLI);
        if (delayNanos > ON_TIME) {
            lateTicks.increment();
        }
    }

    void frames(long due, boolean onTime) {
        if (measuring) {
            frames.add(due);
            framesOnTime.add(onTime ? 1 : 0);
        }
    }

    public synchronized int drops() {
        return dropped.size();
    }

    /** The first time that a room or a seat was not to be had, with advice for the operator. */
    public synchronized Optional<Refusal> refusal() {
        return Optional.ofNullable(refusal);
    }

    /** The first desync or drop, in one line. */
    public synchronized Optional<String> failure() {
        return Optional.ofNullable(firstFailure);
    }

    /** From 0 to 1. */
    public double ticksOnTime() {
        long timed = tickLateness.count();
        return (timed - lateTicks.sum()) / (double) Math.max(1, timed);
    }

    /** From 0 to 1. A frame is on time if it is done before the next is due, and one that is skipped is late. */
    public double framesOnTime() {
        return framesOnTime.sum() / (double) Math.max(1, frames.sum());
    }
}
