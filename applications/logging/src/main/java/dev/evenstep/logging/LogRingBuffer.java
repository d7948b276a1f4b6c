package dev.evenstep.logging;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;

/**
 * Numbers records from any thread, and holds them for the one that writes them out.
 *
 * <p>When it is full the oldest record goes, so that every gap is followed by a record that reveals it.
 */
final class LogRingBuffer {
    private final BlockingQueue<LogRecord> entries;
    private long sequence;
    private long dropped;

    LogRingBuffer(int capacity) {
        entries = new ArrayBlockingQueue<>(capacity);
    }

    synchronized void add(String level, String message) {
        String kept = message.substring(0, Math.min(message.length(), LogRecord.MAX_CHARACTERS));
        var entry = new LogRecord(++sequence, Instant.now(), level, kept);
        while (!entries.offer(entry)) {
            if (entries.poll() != null) {
                dropped++;
            }
        }
    }

    /** Takes the oldest records, or none if none comes in time. */
    List<LogRecord> take(int most, Duration timeout) throws InterruptedException {
        List<LogRecord> batch = new ArrayList<>();
        LogRecord first = entries.poll(timeout.toNanos(), TimeUnit.NANOSECONDS);
        if (first != null) {
            batch.add(first);
            entries.drainTo(batch, most - 1);
        }
        return batch;
    }

    synchronized long dropped() {
        return dropped;
    }
}
