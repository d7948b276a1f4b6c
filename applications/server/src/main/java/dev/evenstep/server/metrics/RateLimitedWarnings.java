package dev.evenstep.server.metrics;

import dev.evenstep.net.netty.ProcessClock;
import dev.evenstep.time.Nanos;
import java.util.HashMap;
import java.util.Map;
import org.slf4j.Logger;

/** Logs each kind of warning at most once in ten seconds, so that a flood of one cannot push the rest out of the log. Any thread may call it. */
public final class RateLimitedWarnings {
    private static final long INTERVAL = 10 * Nanos.SECOND;

    private final Logger log;
    private final Map<String, Long> nextAt = new HashMap<>();
    private final Map<String, Integer> leftOut = new HashMap<>();

    public RateLimitedWarnings(Logger log) {
        this.log = log;
    }

    public synchronized void warn(String kind, String line) {
        if (ProcessClock.now() < nextAt.getOrDefault(kind, 0L)) {
            leftOut.merge(kind, 1, Integer::sum);
            return;
        }
        nextAt.put(kind, ProcessClock.now() + INTERVAL);
        Integer others = leftOut.remove(kind);
        log.warn("{}{}", line, others == null ? "" : " (and " + others + " more since the last such line)");
    }
}
