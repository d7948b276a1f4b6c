package dev.evenstep.room;

import dev.evenstep.GameInfo;
import dev.evenstep.log.Log;
import dev.evenstep.log.Spans;
import dev.evenstep.wire.Line;
import dev.evenstep.wire.Message.Rows;
import dev.evenstep.wire.Messages;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The confirmed rows in packed blocks, for members that are further behind than the log's rings reach. */
final class Archive {

    // Longer than a seat is kept, with time to spare for a snapshot.
    private static final int SECONDS = 150;
    private static final int MOST_BYTES = 32 << 20;

    private final Log log;
    private final Spans spans;
    private final int ticksKept;
    private final NavigableMap<Integer, byte[]> messagesByTick = new TreeMap<>();
    private int end;
    private long bytes;

    /** For a game that does not share its state it keeps the whole match, or as much of it as fits. */
    Archive(GameInfo game, Log log) {
        this.log = log;
        spans = new Spans(log);
        ticksKept = game.sharesState() ? SECONDS * game.tickRate() : Integer.MAX_VALUE;
    }

    /** The first row that it still has. */
    int start() {
        return messagesByTick.isEmpty() ? end : messagesByTick.firstKey();
    }

    /** Takes in the rows that fill a block. */
    void update() {
        while (log.end() - end >= Spans.MOST_PACKED) {
            add(end + Spans.MOST_PACKED);
        }
    }

    /** Takes in every confirmed row, and returns the tick after them, at which a block now starts. */
    int flush() {
        update();
        if (log.end() > end) {
            add(log.end());
        }
        return end;
    }

    /** Sends the rows from {@code tick} on, and returns the first that it does not have yet. */
    int send(Line line, int tick) {
        if (tick < start() || tick >= end) {
            return tick;
        }
        messagesByTick.tailMap(messagesByTick.floorKey(tick), true).values().forEach(line::send);
        return end;
    }

    private void add(int to) {
        byte[] message = Messages.encode(new Rows(spans.pack(end, to)));
        messagesByTick.put(end, message);
        bytes += message.length;
        end = to;
        while (end - start() > ticksKept || bytes > MOST_BYTES) {
            bytes -= messagesByTick.pollFirstEntry().getValue().length;
        }
    }
}
