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

    /** The bytes of the match's last quarter, by when every buffer has had time to grow. */
    long steadyBytes() {
        return Arrays.stream(bytes).skip(bytes.length * 3L / 4).sum();
    }

    long matchBytes() {
        return Arrays.stream(bytes).sum();
    }

    private void addTo(Table table, String end) {
        table.row(
                end,
                number((double) steadyBytes(), 0),
                Table.verdict("0", steadyBytes() == 0),
                number((double) matchBytes(), 0),
                number((double) Arrays.stream(bytes).filter(size -> size != 0).count(), 0));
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
        var table =
                new Table("", "Bytes in the last 9,000 ticks", "Target", "Bytes in all 36,000", "Ticks that allocate");
        for (int seats : new int[] {2, 8}) {
            Recording match = record(seats);
            new Allocation(match::guest).addTo(table, "A guest, " + seats + " seats");
            new Allocation(match::room).addTo(table, "The room, " + seats + " seats");
        }
        System.out.print(table);
    }
}
