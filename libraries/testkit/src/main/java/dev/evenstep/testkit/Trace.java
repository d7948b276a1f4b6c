package dev.evenstep.testkit;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Dice;
import dev.evenstep.time.Nanos;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * A recorded link: round trips under {@code time_ms} and {@code rtt_ms}, where an empty one is a lost probe. Each
 * direction takes half of the latest sample, and the recording loops.
 */
public final class Trace implements Conditions {
    private final NavigableMap<Long, Long> delays = new TreeMap<>();
    private final long length;

    private Trace(List<CsvTable.Row> rows) throws BadScript {
        long first = nanos(rows.get(0).number(0, Long.MAX_VALUE / Nanos.MILLI));
        for (CsvTable.Row row : rows) {
            long time = nanos(row.number(0, Long.MAX_VALUE / Nanos.MILLI)) - first;
            if (!delays.isEmpty() && time < delays.lastKey()) {
                throw row.line().error("time_ms is earlier than on the line before. Sort the rows by time.");
            }
            delays.put(time, row.isEmpty(1) ? LOST : nanos(row.number(1, 600_000) / 2));
        }
        if (delays.values().stream().allMatch(delay -> delay == LOST)) {
            throw rows.get(0).line().error("every rtt_ms from here on is empty, so nothing would ever arrive.");
        }
        // The last sample is held for as long as an average one.
        length = Math.max(1, delays.lastKey() + delays.lastKey() / Math.max(1, delays.size() - 1));
    }

    /** Reads a table with the columns {@code time_ms} and {@code rtt_ms}. */
    public static Trace read(Path file) throws IOException {
        return new Trace(CsvTable.read(file, "time_ms", "rtt_ms"));
    }

    private static long nanos(double millis) {
        return (long) (millis * Nanos.MILLI);
    }

    @Override
    public Channel open(Dice dice) {
        return now -> requireNonNull(delays.floorEntry(now % length)).getValue();
    }
}
