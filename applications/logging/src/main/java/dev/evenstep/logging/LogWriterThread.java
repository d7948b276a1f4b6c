package dev.evenstep.logging;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.evenstep.net.Home;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The thread that empties the ring: to the log daemon while there is one, and to a stream otherwise. */
final class LogWriterThread implements AutoCloseable {
    private static final Duration IDLE = Duration.ofMillis(100);
    private static final Duration SEARCH = Duration.ofMillis(500);
    private static final Duration FLUSH = Duration.ofSeconds(1);

    private final LogRingBuffer ring;
    private final Home home;
    private final String sender;
    private final PrintStream fallback;
    private final Thread thread = new Thread(this::run, "evenstep-log");
    private volatile @Nullable DaemonLink link;
    private volatile boolean closing;
    private long delivered;
    private long searchedNanos;

    LogWriterThread(LogRingBuffer ring, Home home, String sender, OutputStream fallback) {
        this.ring = ring;
        this.home = home;
        this.sender = sender;
        this.fallback = new PrintStream(fallback, true, UTF_8);
        search();
        thread.setDaemon(true);
        thread.start();
    }

    boolean usesDaemon() {
        return link != null;
    }

    private void run() {
        while (true) {
            boolean last = closing;
            List<LogRecord> batch;
            try {
                batch = ring.take(DaemonLink.MAX_AT_ONCE, last ? Duration.ZERO : IDLE);
            } catch (InterruptedException e) {
                hangUp();
                continue;
            }
            if (last && batch.isEmpty()) {
                hangUp();
                return;
            } else if (!closing && link == null && System.nanoTime() - searchedNanos >= SEARCH.toNanos()) {
                search();
            }
            batch.subList(deliver(batch), batch.size()).forEach(entry -> fallback.print(entry.line(sender) + "\n"));
        }
    }

    private int deliver(List<LogRecord> batch) {
        DaemonLink daemon = link;
        if (daemon == null) {
            return 0;
        }
        int taken = daemon.send(batch, sender);
        if (taken > 0) {
            delivered = batch.get(taken - 1).sequence();
        }
        if (taken < batch.size() || !daemon.isAlive()) {
            hangUp();
            ring.add("WARN", "The log daemon has gone. Logging to standard error until it is back.");
        }
        return taken;
    }

    private void search() {
        try {
            DaemonLink found = DaemonLink.open(home);
            link = found;
            found.introduce(sender, delivered);
        } catch (IOException e) {
            hangUp();
        }
        searchedNanos = System.nanoTime();
    }

    private void hangUp() {
        DaemonLink daemon = link;
        link = null;
        if (daemon != null) {
            daemon.close();
        }
    }

    /** Gives the daemon a second to take what is left, and then the stream a second. */
    @Override
    public void close() {
        closing = true;
        try {
            thread.join(FLUSH.toMillis());
            thread.interrupt();
            thread.join(FLUSH.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
