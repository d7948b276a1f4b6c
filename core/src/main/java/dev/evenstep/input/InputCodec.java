package dev.evenstep.input;

import dev.evenstep.Bytes;
import dev.evenstep.Rules;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.ByteWriter;
import dev.evenstep.protocol.MalformedException;

/**
 * Codes runs of a log's cells as their differences from prediction, so that a run without news takes one byte.
 *
 * <pre>
 * span  = varint(count * 2 + hasNews) news*
 * news  = varint(skipped * 4 + isAway * 2 + hasMoreNews) [cell]      skipped cells are as predicted
 * cell  = the bytes of held input | varint(length) actions           absent if away
 * </pre>
 */
public final class InputCodec {
    /** The most rows that a room packs together. */
    public static final int MAX_PACKED = 30;

    private final InputLog log;
    private final InputCell cell;

    public InputCodec(InputLog log) {
        this.log = log;
        cell = log.newCell();
    }

    /**
     * Writes a span for each of {@code seats}, with the cells that it has from {@code from} up to {@code to}. If
     * {@code alone}, the first cells are spelled out, for a reader that may lack the row before.
     */
    public void write(ByteWriter out, int seats, int from, int to, boolean alone) {
        for (int seat = 0; seat < log.seats(); seat++) {
            if (InputLog.includes(seats, seat)) {
                SeatInputRing column = log.column(seat);
                write(out, column, from, Math.max(from, Math.min(to, column.end())), alone);
            }
        }
    }

    private void write(ByteWriter out, SeatInputRing column, int from, int to, boolean alone) {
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

    private int nextNews(SeatInputRing column, int from, int to) {
        int tick = from;
        while (tick < to && !column.isNews(tick, cell)) {
            tick++;
        }
        return tick;
    }

    /** Packs whole rows so that they can be read without any that came before. */
    public Bytes pack(int from, int to) {
        return Bytes.of(pack(new ByteWriter(), from, to).toArray());
    }

    public ByteWriter pack(ByteWriter out, int from, int to) {
        write(out.varint(from), log.allSeats(), from, to, true);
        return out;
    }

    /** The first tick of what {@link #pack} made. */
    public static int start(Bytes packed) throws MalformedException {
        return new ByteReader(packed.toArray()).varint(Rules.NO_LIMIT);
    }

    /** Adds what {@link #pack} made to the log, and returns the tick after its last row. */
    public int unpack(Bytes packed) throws MalformedException {
        var in = new ByteReader(packed.toArray());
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
    public int read(ByteReader in, int seats, int from, int limit, boolean awayAllowed) throws MalformedException {
        int furthest = from;
        for (int seat = 0; seat < log.seats(); seat++) {
            if (InputLog.includes(seats, seat)) {
                furthest = Math.max(furthest, read(in, log.column(seat), from, limit, awayAllowed));
            }
        }
        return furthest;
    }

    private int read(ByteReader in, SeatInputRing column, int from, int limit, boolean awayAllowed)
            throws MalformedException {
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
                throw new MalformedException("an away cell from a player");
            }
            if (isNew(column, tick, limit)) {
                column.put(tick, cell);
            }
            more = (entry & 1) == 1;
        }
        return repeat(column, tick, to, limit);
    }

    private int repeat(SeatInputRing column, int from, int to, int limit) {
        for (int tick = Math.max(from, column.end()); tick < to; tick++) {
            if (isNew(column, tick, limit) && column.has(tick - 1)) {
                column.get(tick - 1, cell).predictNext();
                column.put(tick, cell);
            }
        }
        return to;
    }

    private static boolean isNew(SeatInputRing column, int tick, int limit) {
        return tick >= column.end() && tick < limit && !column.has(tick);
    }
}
