package dev.evenstep.server.cluster;

import dev.evenstep.Bytes;
import dev.evenstep.RoomCode;
import dev.evenstep.net.netty.ProcessClock;
import dev.evenstep.net.netty.Threads;
import dev.evenstep.server.config.NatsSettings;
import dev.evenstep.time.Nanos;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps this node's part of the cluster's directory on NATS, and a cache of the rest. Only its own thread waits for NATS. */
public final class Directory implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Directory.class);
    private static final long HEARTBEAT = Nanos.SECOND;
    private static final long DEAD = DirectoryCache.DEAD_MILLIS * Nanos.MILLI;
    private static final int WAITING_GUESSES = 4096;

    /** Changes that come in a burst are written together. */
    private static final int GATHER_MILLIS = 25;

    private final DirectoryCache cache;
    private final ClaimedCodes claimedCodes;

    private final NatsSettings settings;
    private final String id;
    private final Supplier<NodeInfo> self;
    private final Consumer<Bytes> guessedElsewhere;
    private final KeyValueBucket bucket;
    private final Thread thread = Threads.daemon("evenstep-directory", this::run);
    private final Semaphore nudges = new Semaphore(0);
    private final BlockingQueue<Bytes> guesses = new ArrayBlockingQueue<>(WAITING_GUESSES);
    private final CountDownLatch tried = new CountDownLatch(1);
    private volatile Optional<String> trouble = Optional.of("it has not answered yet");
    private volatile boolean closing;

    /** When this node last heard its own heartbeat come back; 0 if it never has. */
    private volatile long echoedAt;

    private volatile long forgiveUntil;
    private long connectedAt;
    private long beatAt;
    private NodeInfo.@Nullable Load publishedLoad;
    private boolean connected;

    /** {@code guessedElsewhere} hears who has guessed wrongly at another node, on a thread that it must not block. */
    public Directory(NatsSettings settings, Supplier<NodeInfo> self, Consumer<Bytes> guessedElsewhere)
            throws IOException {
        this.settings = settings;
        this.self = self;
        this.guessedElsewhere = guessedElsewhere;
        NodeInfo first = self.get();
        id = first.id();
        cache = new DirectoryCache(first);
        bucket = new KeyValueBucket(settings, new BucketWatcher());
        claimedCodes = new ClaimedCodes(id, bucket, cache, nudges::release);
    }

    DirectoryCache cache() {
        return cache;
    }

    ClaimedCodes claimedCodes() {
        return claimedCodes;
    }

    /** Returns once the first try has worked or failed. It goes on trying in any case. */
    public void start() {
        thread.start();
        Threads.await(tried::await, Duration.ofSeconds(15));
    }

    /** Why NATS is out of reach, if it is. */
    public Optional<String> trouble() {
        return trouble.map(cause -> "NATS at " + settings + " is out of reach: " + cause + ".");
    }

    /** This node's load has changed, and the others should hear of it before the next heartbeat. */
    public void nudge() {
        nudges.release();
    }

    public void guessedWrongly(Bytes guesser) {
        if (trouble.isEmpty() && guesses.offer(guesser)) {
            nudge();
        }
    }

    private void run() {
        try {
            while (!closing) {
                work();
                tried.countDown();
                Thread.sleep(GATHER_MILLIS);
                long rest = (connected ? beatAt : ProcessClock.now() + HEARTBEAT / 2) - ProcessClock.now();
                boolean unused = nudges.tryAcquire(rest, TimeUnit.NANOSECONDS);
                nudges.drainPermits();
            }
            if (connected) {
                bucket.delete(DirectoryRecords.NODE + id);
            }
        } catch (IOException | InterruptedException e) {
            // The others will notice the silence.
        } finally {
            bucket.close();
        }
    }

    private void work() {
        try {
            if (!connected) {
                connect();
            } else if (ProcessClock.now() - Math.max(echoedAt, connectedAt) > 2 * DEAD) {
                throw new IOException("it has stopped passing changes on");
            }
            claimedCodes.write(this::beatIfDue);
            if (!self.get().load().equals(publishedLoad)) {
                beatAt = 0;
            }
            beatIfDue();
            bucket.onAllWritten();
            if (trouble.isPresent()) {
                trouble = Optional.empty();
                LOG.info("joined the cluster {} on NATS at {}", settings.name(), settings);
            }
        } catch (IOException e) {
            Optional<String> before = trouble;
            trouble = Optional.of(String.valueOf(e.getMessage()));
            if (!trouble.equals(before)) {
                trouble().ifPresent(line -> LOG.warn("{} Matches go on, and the server keeps trying.", line));
            }
            connected = false;
            bucket.disconnect();
        }
    }

    private void connect() throws IOException {
        bucket.connect();
        connectedAt = ProcessClock.now();
        connected = true;
        beatAt = 0;
        claimedCodes.forgetRevisions();
    }

    private void beatIfDue() throws IOException {
        for (Bytes guesser = guesses.poll(); guesser != null; guesser = guesses.poll()) {
            bucket.announce(guesser.toArray());
        }
        if (ProcessClock.now() >= beatAt) {
            beatAt = ProcessClock.now() + HEARTBEAT;
            NodeInfo now = self.get();
            publishedLoad = now.load();
            bucket.put(DirectoryRecords.NODE + id, DirectoryRecords.write(now));
        }
    }

    /** Tells the others that this node has gone, if NATS answers soon. */
    @Override
    public void close() {
        closing = true;
        nudge();
        Threads.awaitEnd(thread, Duration.ofSeconds(3));
    }

    private final class BucketWatcher implements KeyValueBucket.Watcher {
        /** When this node's first heartbeat was stored, on the clock of NATS. Its earlier run has been silent since. */
        private volatile long firstMillis = Long.MAX_VALUE;

        private volatile boolean warnedOfTwin;

        @Override
        public void changed(String key, Optional<String> value, long millis) {
            String name = key.substring(key.indexOf('.') + 1);
            if (key.equals(DirectoryRecords.NODE + id)) {
                // After an outage the other nodes get time to come back, before their silence counts.
                if (echoedAt > 0 && ProcessClock.now() - echoedAt > 2 * HEARTBEAT) {
                    forgiveUntil = ProcessClock.now() + DEAD;
                }
                echoedAt = ProcessClock.now();
                firstMillis = Math.min(firstMillis, millis);
                if (echoedAt >= forgiveUntil) {
                    cache.advance(millis);
                }
            } else if (key.startsWith(DirectoryRecords.NODE) && value.isEmpty()) {
                cache.nodeDeparted(name, millis);
            } else if (key.startsWith(DirectoryRecords.NODE)) {
                value.flatMap(json -> DirectoryRecords.read(json, NodeInfo.class))
                        .ifPresentOrElse(node -> beat(node, millis), () -> cache.removeNode(name));
            } else if (key.startsWith(DirectoryRecords.CODE)) {
                var code = new RoomCode(name);
                value.flatMap(json -> DirectoryRecords.read(json, CodeClaim.class))
                        .ifPresentOrElse(claim -> cache.put(code, claim, millis), () -> cache.remove(code));
            }
        }

        private void beat(NodeInfo node, long millis) {
            cache.put(node, millis);
            if (millis > firstMillis && cache.hasOwnAddress(node) && !warnedOfTwin) {
                warnedOfTwin = true;
                LOG.warn(
                        "Another node advertises {} too, so players cannot reach one of the two. Give each its own --advertise.",
                        node);
            }
        }

        @Override
        public void heard(byte[] news) {
            guessedElsewhere.accept(Bytes.of(news));
        }
    }
}
