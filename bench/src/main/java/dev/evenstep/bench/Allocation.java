package dev.evenstep.bench;

import static dev.evenstep.bench.Table.number;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.management.ThreadMXBean;
import dev.evenstep.games.counter.Counter;
import dev.evenstep.testkit.Profile;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LongSummaryStatistics;
import java.util.function.Supplier;
import javax.crypto.spec.GCMParameterSpec;

/**
 * Counts every byte that one end allocates on each tick of a recorded match, but for the {@link GCMParameterSpec} that the
 * cipher's API demands for each packet. It needs {@link NoCipher}, and a JVM without escape analysis.
 */
public final class Allocation {
    private static final ThreadMXBean THREADS = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);

    private final long[] bytes = new long[Workload.TICKS];

    Allocation(Supplier<Recording.Playback> end) {
        // The first playback loads and links the classes, which the JVM charges to this thread too.
        count(end.get());
        count(end.get());
    }

    private void count(Recording.Playback end) {
        long specBytes = specBytes();
        end.runUntil(0);
        for (int tick = 0; tick < bytes.length; tick++) {
            long before = THREADS.getCurrentThreadAllocatedBytes() - specBytes * NoCipher.uses;
            end.runUntil(tick + 1);
            bytes[tick] = THREADS.getCurrentThreadAllocatedBytes() - specBytes * NoCipher.uses - before;
        }
        end.check();
    }

    private static long specBytes() {
        byte[] nonce = new byte[12];
        long before = THREADS.getCurrentThreadAllocatedBytes();
        var unused = new GCMParameterSpec(128, nonce);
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
        table.row(end, cell(steadyPlay()), Table.verdict("0 B", steadyPlay().getCount() == 0), cell(wholeMatch()));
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
        Process counter = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:+UseSerialGC",
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Allocation.class.getName())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        String table = new String(counter.getInputStream().readAllBytes(), UTF_8);
        if (counter.waitFor() != 0) {
            throw new IOException("Allocation could not be counted.");
        }
        page.put("allocation", table);
    }

    /** Prints the table, in the JVM that {@link #measure} starts. */
    public static void main(String[] arguments) {
        var table = new Table("", "In the last 18,000 ticks", "Target", "In all 36,000 ticks");
        for (int seats : new int[] {2, 8}) {
            Recording match = record(seats);
            new Allocation(match::guest).addTo(table, "A guest, " + seats + " seats");
            new Allocation(match::room).addTo(table, "The room, " + seats + " seats");
        }
        System.out.print(table);
    }
}
