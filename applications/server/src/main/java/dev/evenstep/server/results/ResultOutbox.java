package dev.evenstep.server.results;

import static java.util.Objects.requireNonNull;

import dev.evenstep.MatchResult;
import dev.evenstep.ResultHook;
import dev.evenstep.Text;
import dev.evenstep.net.netty.Threads;
import dev.evenstep.net.store.OwnerOnlyFiles;
import dev.evenstep.server.metrics.Metrics;
import dev.evenstep.server.metrics.RateLimitedWarnings;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The results that one destination has yet to take, as a file each. Each is tried by itself, at growing intervals and for ever, so one that is
 * always refused holds up no other.
 */
final class ResultOutbox {
    private static final Logger LOG = LoggerFactory.getLogger(ResultOutbox.class);
    /** What the smallest file takes of a disk. */
    private static final int BLOCK_BYTES = 4096;

    private static final String SUFFIX = ".json";
    private static final Duration FIRST_RETRY = Duration.ofMillis(500);
    private static final Duration LONGEST_RETRY = Duration.ofMinutes(5);

    /** Gives a waiting result, from its file or from memory. */
    @FunctionalInterface
    private interface Source {
        MatchResult read() throws IOException;
    }

    private final String name;
    private final Path folder;
    private final ResultHook destination;
    private final Metrics metrics;
    private final RateLimitedWarnings warnings = new RateLimitedWarnings(LOG);
    private final Map<Path, Long> bytesByFile = new ConcurrentHashMap<>();
    private final AtomicLong waitingBytes = new AtomicLong();
    private final ScheduledExecutorService sender =
            Executors.newSingleThreadScheduledExecutor(task -> Threads.daemon("evenstep-results", task));

    /** {@code name} is the destination's, in the log and as a folder in {@code parent}. */
    ResultOutbox(String name, Path parent, ResultHook destination, Metrics metrics) {
        this.name = name;
        this.destination = destination;
        this.metrics = metrics;
        folder = parent.resolve(name);
    }

    /** Makes the folder, and starts to send what an earlier run has left in it. */
    void open() throws IOException {
        try (Stream<Path> files = Files.list(OwnerOnlyFiles.folder(folder))) {
            files.filter(file -> file.toString().endsWith(SUFFIX)).forEach(file -> send(file, () -> read(file)));
        }
    }

    int waiting() {
        return bytesByFile.size();
    }

    /** About how much of the disk they take. */
    long waitingBytes() {
        return waitingBytes.get();
    }

    /** Returns once the result is on the disk. If it cannot be put there, it is sent from memory all the same. */
    void add(MatchResult result) {
        Path file = folder.resolve(result.id() + SUFFIX);
        if (bytesByFile.containsKey(file)) {
            // A recovered room has reported it again.
            return;
        }
        try {
            write(file, ResultJson.write(result));
            send(file, () -> read(file));
        } catch (IOException e) {
            LOG.error(
                    "result {} cannot be stored, and is lost if the server stops before it is delivered: {}",
                    result.id(),
                    describe(e));
            send(file, () -> result);
        }
    }

    /** A crash leaves the whole file or none. */
    private static void write(Path file, byte[] bytes) throws IOException {
        Path partial = file.resolveSibling("partial");
        try (FileChannel out = OwnerOnlyFiles.open(partial, StandardOpenOption.CREATE)) {
            out.truncate(0);
            for (var rest = ByteBuffer.wrap(bytes); rest.hasRemaining(); ) {
                out.write(rest);
            }
            out.force(true);
        }
        Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
    }

    private static MatchResult read(Path file) throws IOException {
        return ResultJson.read(Files.readAllBytes(file));
    }

    private void send(Path file, Source source) {
        long bytes = BLOCK_BYTES + file.toFile().length();
        bytesByFile.put(file, bytes);
        waitingBytes.addAndGet(bytes);
        attemptAfter(Duration.ZERO, file, source);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // An attempt catches all.
    private void attemptAfter(Duration delay, Path file, Source source) {
        try {
            sender.schedule(() -> attempt(delay, file, source), delay.toMillis(), TimeUnit.MILLISECONDS);
        } catch (RejectedExecutionException e) {
            // The server is stopping. Its next run finds the file.
        }
    }

    private void attempt(Duration lastDelay, Path file, Source source) {
        try {
            destination.deliver(source.read());
            Files.deleteIfExists(file);
            waitingBytes.addAndGet(-requireNonNull(bytesByFile.remove(file)));
            metrics.event(Metrics.Event.RESULT_DELIVERED);
        } catch (Throwable e) {
            metrics.event(Metrics.Event.RESULT_RETRIED);
            warnings.warn(
                    name,
                    "the " + name + " has not taken " + file.getFileName() + ", which is tried again: " + describe(e));
            attemptAfter(
                    Collections.min(List.of(lastDelay.multipliedBy(2).plus(FIRST_RETRY), LONGEST_RETRY)), file, source);
        }
    }

    private static String describe(Throwable failure) {
        return Text.clean(failure.toString(), 300);
    }

    /** What is still waiting stays on the disk. */
    void close() {
        sender.shutdownNow();
    }
}
