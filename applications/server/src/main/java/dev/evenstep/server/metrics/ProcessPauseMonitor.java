package dev.evenstep.server.metrics;

import dev.evenstep.Text;
import dev.evenstep.net.netty.ProcessClock;
import dev.evenstep.net.netty.Threads;
import dev.evenstep.time.Nanos;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A thread that notices when the whole process has stood still, as in a long collection or a suspended machine, and that runs
 * the server's periodic checks.
 */
public final class ProcessPauseMonitor implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(ProcessPauseMonitor.class);
    private static final long STEP = 100 * Nanos.MILLI;

    /** Players of a rollback match stall after about this long. */
    private static final long NOTABLE_PAUSE = 200 * Nanos.MILLI;

    private static final int STEPS_BETWEEN_CHECKS = 10;

    private final Metrics metrics;
    private final Runnable checks;
    private final RateLimitedWarnings warnings = new RateLimitedWarnings(LOG);
    private final Thread thread = Threads.daemon("evenstep-watchdog", this::run);

    /** {@code checks} runs about once a second. */
    public ProcessPauseMonitor(Metrics metrics, Runnable checks) {
        this.metrics = metrics;
        this.checks = checks;
    }

    public void start() {
        thread.start();
    }

    private void run() {
        try {
            for (long step = 0; ; step++) {
                long collectingMillis = Metrics.collectionMillis();
                long before = ProcessClock.now();
                TimeUnit.NANOSECONDS.sleep(STEP);
                long pause = ProcessClock.now() - before - STEP;
                if (pause > NOTABLE_PAUSE) {
                    metrics.paused(pause);
                    long collector = Metrics.collectionMillis() - collectingMillis;
                    String line = "the server stood still for " + pause / Nanos.MILLI + " ms";
                    warnings.warn("pause", line + ", of which the collector took " + collector + " ms");
                }
                if (step % STEPS_BETWEEN_CHECKS == 0) {
                    check();
                }
            }
        } catch (InterruptedException e) {
            // The server has stopped.
        }
    }

    private void check() {
        try {
            checks.run();
        } catch (RuntimeException e) {
            warnings.warn("check", "a periodic check failed: " + Text.clean(e.toString(), 300));
        }
    }

    @Override
    public void close() {
        thread.interrupt();
        Threads.awaitEnd(thread, Duration.ofSeconds(1));
    }
}
