package dev.evenstep.input;

import dev.evenstep.Bytes;
import dev.evenstep.Rules;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.ByteWriter;
import dev.evenstep.protocol.MalformedException;
import java.util.List;

/**
 * Codes spans of a log's cells as their differences from prediction, so that a span without any takes one byte.
 *
 * <pre>
 * span    = varint(count, then the bit HAS_CHANGE) change*
 * change  = varint(skipped, then the bits IS_AWAY and HAS_CHANGE) [cell]    the skipped cells are as predicted
 * cell    = the bytes of held input | varint(length) actions                absent if the seat is away
 * </pre>
 */
public record InputCodec(InputLog log, InputCell cell) {
    /** The most rows that a room packs together. */
    public static final int MAX_PACKED = 30;

    private static final int HAS_CHANGE = 1;
    private static final int IS_AWAY = 2;
    private static final int SPAN_FLAG_BITS = 1;
    private static final int CHANGE_FLAG_BITS = 2;

    public InputCodec(InputLog log) {
        this(log, log.newCell());
    }

    /**
     * Writes a span for each column, with the cells that it has from {@code from} up to {@code to}. If {@code standalone}, the
     * first cells are written in full, for a reader that may lack the row before.
     */
    public void write(ByteWriter out, int from, int to, boolean standalone) {
        for (int seat = 0; seat < log.seats(); seat++) {
            SeatInputRing column = log.column(seat);
            write(out, column, from, Math.max(from, Math.min(to, column.end())), standalone);
        }
    }

    private void write(ByteWriter out, SeatInputRing column, int from, int to, boolean standalone) {
        int change = standalone && from < to ? from : nextChange(column, from, to);
        out.varint((to - from) << SPAN_FLAG_BITS | (change < to ? HAS_CHANGE : 0));
        for (int tick = from; change < to; ) {
            int next = nextChange(column, change + 1, to);
            column.get(change, cell);
            out.varint(
                    (change - tick) << CHANGE_FLAG_BITS | (cell.isAway() ? IS_AWAY : 0) | (next < to ? HAS_CHANGE : 0));
            if (!cell.isAway()) {
                cell.write(out);
            }
            tick = change + 1;
            change = next;
        }
    }

    private int nextChange(SeatInputRing column, int from, int to) {
        if (from >= to || column.isUnpredicted(from, cell)) {
            return from;
        }
        // The cell now has the prediction, which holds for as long as it comes true.
        int tick = from + 1;
        while (tick < to && column.matches(tick, cell)) {
            tick++;
        }
        return tick;
    }

    /** Packs whole rows, with their commands, so that they can be read without any that came before. */
    public ByteWriter pack(ByteWriter out, int from, int to) {
        packCells(out, from, to);
        List<Command> commands = log.commands().between(from, to);
        for (int i = 0; i < commands.size(); i++) {
            Command.CODEC.write(out, commands.get(i));
        }
        return out;
    }

    /** The same, for a reader that is sent the commands apart. */
    public ByteWriter packCells(ByteWriter out, int from, int to) {
        write(out.varint(from), from, to, true);
        return out;
    }

    /** Packs the cells that each column has of its latest {@code ticks}, but none from before {@code earliest}. */
    public Bytes packTail(int earliest, int ticks) {
        int end = Math.max(earliest, log.furthest());
        return packCells(new ByteWriter(), Math.max(earliest, end - ticks), end).toBytes();
    }

    /** Adds the cells that {@link #packCells} made and that lie before {@code limit}. Returns the tick after the last that it was offered. */
    public int unpackCells(Bytes packed, int limit, boolean awayAllowed) throws MalformedException {
        return ByteReader.whole(packed.toArray(), in -> read(in, in.varint(Rules.NO_LIMIT), limit, awayAllowed));
    }

    /** The first tick of what {@link #pack} made. */
    public static int start(Bytes packed) throws MalformedException {
        return new ByteReader(packed.toArray()).varint(Rules.NO_LIMIT);
    }

    /** Adds what {@link #pack} made to the log, and returns the tick after its last row. */
    public int unpack(Bytes packed) throws MalformedException {
        var in = new ByteReader(packed.toArray());
        int from = in.varint(Rules.NO_LIMIT);
        int end = read(in, from, Integer.MAX_VALUE, true);
        while (in.remaining() > 0) {
            Command command = Command.CODEC.read(in);
            if (command.tick() < from || command.tick() >= end) {
                throw new MalformedException("a command outside its rows");
            }
            log.commands().addChecked(command);
        }
        return end;
    }

    /**
     * Reads a span for each column, and keeps the new cells that lie before {@code limit}.
     *
     * @param awayAllowed false for a player's input, since only the room says who is away
     * @return the tick after the last cell that was offered
     */
    public int read(ByteReader in, int from, int limit, boolean awayAllowed) throws MalformedException {
        int furthest = from;
        for (int seat = 0; seat < log.seats(); seat++) {
            furthest = Math.max(furthest, readSpan(in, seat, from, limit, awayAllowed));
        }
        return furthest;
    }

    /** As {@link #read}, for one column. */
    public int readSpan(ByteReader in, int seat, int from, int limit, boolean awayAllowed) throws MalformedException {
        SeatInputRing column = log.column(seat);
        int span = in.varint(log.reach() << SPAN_FLAG_BITS | HAS_CHANGE);
        int to = from + (span >> SPAN_FLAG_BITS);
        int tick = from;
        for (boolean more = (span & HAS_CHANGE) != 0; more; tick++) {
            int change = in.varint(((to - tick) << CHANGE_FLAG_BITS) - 1);
            tick = predict(column, tick, tick + (change >> CHANGE_FLAG_BITS), limit);
            if ((change & IS_AWAY) == 0) {
                cell.read(in);
            } else if (awayAllowed) {
                cell.markAway();
            } else {
                throw new MalformedException("an away cell from a player");
            }
            if (isNew(column, tick, limit)) {
                column.put(tick, cell);
            }
            more = (change & HAS_CHANGE) != 0;
        }
        return predict(column, tick, to, limit);
    }

    /** Fills in the cells that the sender skipped. */
    private int predict(SeatInputRing column, int from, int to, int limit) {
        boolean hasPrediction = false;
        for (int tick = Math.max(from, column.end()); tick < to; tick++) {
            if (!isNew(column, tick, limit)) {
                hasPrediction = false;
            } else if (hasPrediction || column.has(tick - 1)) {
                if (!hasPrediction) {
                    column.get(tick - 1, cell).predictNext();
                }
                hasPrediction = true;
                column.put(tick, cell);
            }
        }
        return to;
    }

    private static boolean isNew(SeatInputRing column, int tick, int limit) {
        return tick >= column.end() && tick < limit && !column.has(tick);
    }
}
