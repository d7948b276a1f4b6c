package dev.evenstep.server.replays;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Bytes;
import dev.evenstep.Text;
import dev.evenstep.lobby.MemoryAccount.Use;
import dev.evenstep.net.host.MemoryBudget;
import dev.evenstep.net.netty.Threads;
import dev.evenstep.net.store.OwnerOnlyFiles;
import dev.evenstep.server.metrics.Metrics;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps the replays of a server's matches in one folder, within a size, and writes them on a thread of its own. */
public final class ReplayStore {
    private static final Logger LOG = LoggerFactory.getLogger(ReplayStore.class);
    private static final DateTimeFormatter STAMP =
            DateTimeFormatter.ofPattern("uuuuMMdd-HHmmss", Locale.ROOT).withZone(ZoneOffset.UTC);
    /** No file of another name is counted or deleted. */
    private static final Pattern NAME = Pattern.compile("\\d{8}-\\d{6}-room\\d+-\\d+\\.replay");

    // A full room's setup bytes alone come to 17 MiB.
    private static final int WAITING_BYTES = 32 << 20;
    /** The most that a recovered room goes on from, since its players wait meanwhile. It leaves room in the queue for other rooms. */
    private static final int RESUMED_BYTES = 24 << 20;

    /** A disk that keeps up never has this much waiting, so a spent memory budget stops no recording. */
    private static final int UNCHARGED_BYTES = 1 << 20;

    private static final int TASK_BYTES = 128;
    /** What the smallest file takes of a disk. */
    private static final int BLOCK_BYTES = 4096;

    private static final int STOP_SECONDS = 5;

    private final Path folder;
    private final long maxBytes;
    private final Metrics metrics;
    private final ExecutorService writer =
            Executors.newSingleThreadExecutor(new DefaultThreadFactory("evenstep-replays", true));
    private final MemoryBudget.Account memory;
    private long waitingBytes;
    private final AtomicLong matches = new AtomicLong();

    // These two are the writer's. The oldest file is first.
    private final Map<Path, Long> sizes = new LinkedHashMap<>();
    private long totalBytes;

    public ReplayStore(Path folder, long maxBytes, Metrics metrics, MemoryBudget.Account memory) {
        this.memory = memory;
        this.folder = folder;
        this.maxBytes = maxBytes;
        this.metrics = metrics;
    }

    /** Makes the folder, and counts what earlier runs have left in it. */
    public void open() throws IOException {
        try (Stream<Path> files = Files.list(OwnerOnlyFiles.folder(folder))) {
            Stream<Path> replays =
                    files.filter(found -> NAME.matcher("" + found.getFileName()).matches());
            for (Path file : replays.sorted().toList()) {
                count(file, BLOCK_BYTES + Files.size(file));
            }
        } catch (IOException e) {
            throw new IOException(
                    "Cannot keep replays in " + folder + ". Check replays.folder and its permissions.", e);
        }
    }

    /** The stream for one match of a room. It never waits for the disk: it throws if the disk falls far behind. */
    public ReplayFile next(long room) {
        String name = STAMP.format(Instant.now()) + "-room" + room + "-" + matches.incrementAndGet() + ".replay";
        return new ReplayFile(folder.resolve(name), room);
    }

    /** The replay of that name; empty if there is none, or it is too large to go on from. */
    Bytes read(String name) {
        try {
            boolean usable = NAME.matcher(name).matches() && Files.size(folder.resolve(name)) <= RESUMED_BYTES;
            return usable ? Bytes.of(Files.readAllBytes(folder.resolve(name))) : Bytes.EMPTY;
        } catch (IOException e) {
            return Bytes.EMPTY;
        }
    }

    /** As {@link #next}, in place of the file that {@link #read} has read. */
    ReplayFile replace(String name, long room) {
        var file = new ReplayFile(folder.resolve(name), room);
        file.erase();
        return file;
    }

    void failed(long room, IOException cause) {
        LOG.warn("room {} goes on without its replay: {}", room, Text.clean(cause.toString(), 400));
        metrics.event(Metrics.Event.REPLAY_FAILED);
    }

    /** Waits a few seconds at most for what is still to be written. */
    public void close() {
        writer.shutdown();
        if (!Threads.await(writer::awaitTermination, Duration.ofSeconds(STOP_SECONDS))) {
            LOG.warn("the last replays are cut short, since the disk is too slow");
        }
    }

    /** Changes the count of what waits for the disk, unless that would be more than the queue or the memory budget allows. */
    private synchronized boolean addWaiting(long bytes) {
        long next = waitingBytes + bytes;
        boolean allowed =
                (bytes <= 0 || next <= WAITING_BYTES) && memory.reserve(Math.max(0, next - UNCHARGED_BYTES), Use.MATCH);
        waitingBytes = allowed ? next : waitingBytes;
        return allowed;
    }

    private void count(Path file, long bytes) {
        sizes.merge(file, bytes, Long::sum);
        totalBytes += bytes;
    }

    private void makeRoom(long bytes) throws IOException {
        while (totalBytes + bytes > maxBytes && !sizes.isEmpty()) {
            Path oldest = sizes.keySet().iterator().next();
            Files.deleteIfExists(oldest);
            totalBytes -= requireNonNull(sizes.remove(oldest));
        }
    }

    /** One match's file. It is opened for each write, about once a second, so a room that vanishes leaks nothing. */
    public final class ReplayFile extends OutputStream {
        private final Path file;
        private final long room;
        private boolean begun;
        private volatile boolean broken;

        ReplayFile(Path file, long room) {
            this.file = file;
            this.room = room;
        }

        @Override
        public void write(int value) throws IOException {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int from, int length) throws IOException {
            if (writer.isShutdown() || !addWaiting((long) length + TASK_BYTES)) {
                throw new IOException("The disk does not keep up, or the server is short of memory.");
            }
            byte[] copy = Arrays.copyOfRange(bytes, from, from + length);
            writer.execute(() -> {
                store(copy);
                addWaiting(-(long) length - TASK_BYTES);
            });
        }

        /** Empty if it could not be written. */
        String name() {
            return broken ? "" : String.valueOf(file.getFileName());
        }

        /** All that has been written so far; empty if that is lost, or too much to go on from. */
        CompletableFuture<Bytes> read() {
            return CompletableFuture.supplyAsync(() -> ReplayStore.this.read(name()), writer);
        }

        void erase() {
            writer.execute(() -> {
                try {
                    Files.deleteIfExists(file);
                    totalBytes -= Objects.requireNonNullElse(sizes.remove(file), 0L);
                } catch (IOException e) {
                    // It is the start of a replay that another node has whole, and makes way in its turn.
                }
            });
        }

        private void store(byte[] bytes) {
            try {
                if (!broken) {
                    append(bytes);
                }
            } catch (IOException e) {
                broken = true;
                failed(room, e);
            }
        }

        private void append(byte[] bytes) throws IOException {
            long cost = (long) bytes.length + (begun ? 0 : BLOCK_BYTES);
            if (cost <= maxBytes) {
                makeRoom(cost);
            }
            if (cost > maxBytes || (begun && !sizes.containsKey(file))) {
                throw new IOException("It does not fit within replays.max_mib.");
            } else if (!begun) {
                OwnerOnlyFiles.file(file);
                begun = true;
                LOG.info("room {} is recorded in {}", room, file.getFileName());
            }
            count(file, cost);
            Files.write(file, bytes, StandardOpenOption.APPEND);
        }
    }
}
