package dev.evenstep.server.metrics;

import dev.evenstep.net.netty.ProcessClock;
import dev.evenstep.time.Nanos;

/** Notices when the whole process has stood still, as in a long collection or a suspended machine. */
public final class ProcessPauseMonitor implements Runnable {
    /** The time from one run to the next. */
    public static final long INTERVAL = 100 * Nanos.MILLI;

    /** Players of a rollback match stall after about this long. */
    private static final long NOTABLE_PAUSE = 200 * Nanos.MILLI;

    private final Metrics metrics;
    private long ranAt = ProcessClock.now();
    private long collectingMillis = Metrics.collectionMillis();

    public ProcessPauseMonitor(Metrics metrics) {
        this.metrics = metrics;
    }

    @Override
    public void run() {
        long pause = ProcessClock.now() - ranAt - INTERVAL;
        if (pause > NOTABLE_PAUSE) {
            metrics.paused(pause, Metrics.collectionMillis() - collectingMillis);
        }
        collectingMillis = Metrics.collectionMillis();
        ranAt = ProcessClock.now();
    }
}
