package dev.evenstep.bench;

import static dev.evenstep.bench.Table.number;

import com.sun.management.ThreadMXBean;
import dev.evenstep.games.counter.Counter;
import dev.evenstep.testkit.Profile;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.function.Supplier;
import javax.crypto.spec.GCMParameterSpec;

/**
 * Counts every byte that one end allocates on each tick of a recorded match, but for the {@link GCMParameterSpec} that the
 * cipher's API demands for each packet. It needs {@link NoCipher}, and a JVM without escape analysis.
 */
public final class Allocation {
    private static final ThreadMXBean THREADS = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
    private static final long SPEC_BYTES = specBytes();

    private final long[] bytes = new long[Workload.TICKS];

    Allocation(Supplier<Recording.Playback> end) {
        // The first playback loads and links the classes, which the JVM charges to this thread too.
        count(end.get());
        count(end.get());
    }

    private void count(Recording.Playback end) {
        end.runUntil(0);
        for (int tick = 0; tick < bytes.length; tick++) {
            long before = soFar();
            end.runUntil(tick + 1);
            bytes[tick] = soFar() - before;
        }
        end.check();
    }

    /** What this thread has allocated, but for the cipher's parameters. */
    static long soFar() {
        return THREADS.getCurrentThreadAllocatedBytes() - SPEC_BYTES * NoCipher.uses;
    }

    private static long specBytes() {
        byte[] nonce = new byte[12];
        // The first loads the class.
        var unused = new GCMParameterSpec(128, nonce);
        long before = THREADS.getCurrentThreadAllocatedBytes();
        unused = new GCMParameterSpec(128, nonce);
        return THREADS.getCurrentThreadAllocatedBytes() - before;
    }

    /** The size of each tick that allocates. */
    LongSummaryStatistics wholeMatch() {
        return from(0);
    }

    /** The same for the match's second half, by when every buffer has had time to grow. */
    LongSummaryStatistics steadyPlay() {
        return from(bytes.length / 2);
    }

    private LongSummaryStatistics from(int tick) {
        return Arrays.stream(bytes).skip(tick).filter(size -> size != 0).summaryStatistics();
    }

    private void addTo(Table table, String end) {
        table.row(end, cell(steadyPlay()), cell(wholeMatch()));
    }

    private static String cell(LongSummaryStatistics ticks) {
        String size = number((double) ticks.getSum(), 0) + " B";
        return ticks.getCount() == 0 ? size : size + ", on " + ticks.getCount() + " of them";
    }

    static Recording record(int seats) {
        NoCipher.install();
        return new Recording(Counter.TYPE, seats, Profile.BROADBAND, 1, Workload.TICKS);
    }

    static void measure(Page page) throws IOException, InterruptedException {
        page.put("allocation", Jvm.output(Jvm.start(Allocation.class, List.of("-XX:TieredStopAtLevel=1"))));
    }

    /** Prints the table, in the JVM that {@link #measure} starts. */
    public static void main(String[] arguments) {
        var table = new Table("", "In the last 18,000 ticks", "In all 36,000 ticks");
        for (int seats : new int[] {2, 8}) {
            Recording match = record(seats);
            new Allocation(match::guest).addTo(table, "A guest, " + seats + " seats");
            new Allocation(match::room).addTo(table, "The room, " + seats + " seats");
        }
        System.out.print(table);
    }
}
