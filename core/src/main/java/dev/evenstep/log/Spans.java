package dev.evenstep.log;

import dev.evenstep.Bytes;
import dev.evenstep.Rules;
import dev.evenstep.wire.Malformed;
import dev.evenstep.wire.Reader;
import dev.evenstep.wire.Writer;

/**
 * Codes runs of a log's cells as their differences from prediction, so that a run without news takes one byte.
 *
 * <pre>
 * span  = varint(count * 2 + hasNews) news*
 * news  = varint(skipped * 4 + isAway * 2 + hasMoreNews) [cell]      skipped cells are as predicted
 * cell  = the bytes of held input | varint(length) actions           absent if away
 * </pre>
 */
public final class Spans {
    /** The most rows that a room packs together. */
    public static final int MOST_PACKED = 30;

    private final Log log;
    private final Cell cell;

    public Spans(Log log) {
        this.log = log;
        cell = log.newCell();
    }

    /**
     * Writes a span for each of {@code seats}, with the cells that it has from {@code from} up to {@code to}. If
     * {@code alone}, the first cells are spelled out, for a reader that may lack the row before.
     */
    public void write(Writer out, int seats, int from, int to, boolean alone) {
        for (int seat = 0; seat < log.seats(); seat++) {
            if (Log.includes(seats, seat)) {
                Column column = log.column(seat);
                write(out, column, from, Math.max(from, Math.min(to, column.end())), alone);
            }
        }
    }

    private void write(Writer out, Column column, int from, int to, boolean alone) {
        int news = alone && from < to ? from : nextNews(column, from, to);
        out.varint(2L * (to - from) + (news < to ? 1 : 0));
        for (int tick = from; news < to; ) {
            int next = nextNews(column, news + 1, to);
            column.get(news, cell);
            out.varint(4L * (news - tick) + (cell.isAway() ? 2 : 0) + (next < to ? 1 : 0));
            if (!cell.isAway()) {
                if (!cell.held) {
                    out.varint(cell.length);
                }
                out.raw(cell.bytes, cell.length);
            }
            tick = news + 1;
            news = next;
        }
    }

    private int nextNews(Column column, int from, int to) {
        int tick = from;
        while (tick < to && !column.isNews(tick, cell)) {
            tick++;
        }
        return tick;
    }

    /** Packs whole rows so that they can be read without any that came before. */
    public Bytes pack(int from, int to) {
        return Bytes.of(pack(new Writer(), from, to).toArray());
    }

    public Writer pack(Writer out, int from, int to) {
        write(out.varint(from), log.allSeats(), from, to, true);
        return out;
    }

    /** The first tick of what {@link #pack} made. */
    public static int start(Bytes packed) throws Malformed {
        return new Reader(packed.toArray()).varint(Rules.NO_LIMIT);
    }

    /** Adds what {@link #pack} made to the log, and returns the tick after its last row. */
    public int unpack(Bytes packed) throws Malformed {
        var in = new Reader(packed.toArray());
        int end = read(in, log.allSeats(), in.varint(Rules.NO_LIMIT), Integer.MAX_VALUE, true);
        in.end();
        return end;
    }

    /**
     * Reads a span for each of {@code seats}, and keeps the new cells that lie before {@code limit}.
     *
     * @param awayAllowed false for a player's input, since only the room says who is away
     * @return the tick after the last cell that was offered
     */
    public int read(Reader in, int seats, int from, int limit, boolean awayAllowed) throws Malformed {
        int furthest = from;
        for (int seat = 0; seat < log.seats(); seat++) {
            if (Log.includes(seats, seat)) {
                furthest = Math.max(furthest, read(in, log.column(seat), from, limit, awayAllowed));
            }
        }
        return furthest;
    }

    private int read(Reader in, Column column, int from, int limit, boolean awayAllowed) throws Malformed {
        int head = in.varint(2 * log.reach() + 1);
        int to = from + head / 2;
        int tick = from;
        for (boolean more = head % 2 == 1; more; tick++) {
            int entry = in.varint(4 * (to - tick) - 1);
            tick = repeat(column, tick, tick + entry / 4, limit);
            if ((entry & 2) == 0) {
                cell.length = cell.held ? cell.bytes.length : in.varint(cell.bytes.length);
                in.raw(cell.bytes, cell.length);
            } else if (awayAllowed) {
                cell.markAway();
            } else {
                throw new Malformed("an away cell from a player");
            }
            if (isNew(column, tick, limit)) {
                column.put(tick, cell);
            }
            more = (entry & 1) == 1;
        }
        return repeat(column, tick, to, limit);
    }

    private int repeat(Column column, int from, int to, int limit) {
        for (int tick = Math.max(from, column.end()); tick < to; tick++) {
            if (isNew(column, tick, limit) && column.has(tick - 1)) {
                column.get(tick - 1, cell).predictNext();
                column.put(tick, cell);
            }
        }
        return to;
    }

    private static boolean isNew(Column column, int tick, int limit) {
        return tick >= column.end() && tick < limit && !column.has(tick);
    }
}
