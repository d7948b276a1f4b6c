package dev.evenstep.input;

import dev.evenstep.GameInfo;
import dev.evenstep.InputFormat;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.ByteWriter;
import dev.evenstep.protocol.MalformedException;
import java.util.Arrays;
import java.util.List;

/** The recent rows of a match: a column for each seat. Sets of seats are bit masks, so of a log with over 32 seats only all or none can be named. */
public final class InputLog {
    private static final int HISTORY_SECONDS = 8;

    private final InputFormat format;
    private final SeatInputRing[] columns;
    private final int capacity;
    private final byte[] rows;

    public InputLog(GameInfo game, int seats) {
        this(game, seats, 0);
    }

    /** A log whose {@link #reach} is longer by {@code extraTicks}. */
    public InputLog(GameInfo game, int seats, int extraTicks) {
        format = game.input();
        capacity = capacity(game, extraTicks);
        columns = new SeatInputRing[seats];
        rows = new byte[capacity * seats * SeatInputRing.slotBytes(format)];
        Arrays.setAll(columns, seat -> new SeatInputRing(rows, capacity, seat, format));
    }

    private static int capacity(GameInfo game, int extraTicks) {
        return Integer.highestOneBit(HISTORY_SECONDS * game.tickRate() + 2 * extraTicks - 1) << 1;
    }

    /** The memory that a log of so many seats takes. */
    public static long bytes(GameInfo game, int seats) {
        return (long) capacity(game, 0) * seats * SeatInputRing.slotBytes(game.input());
    }

    public static int mask(List<Integer> seats) {
        return seats.stream().mapToInt(seat -> 1 << seat).sum();
    }

    public static boolean includes(int seats, int seat) {
        return (seats >> seat & 1) != 0;
    }

    /** See {@link SeatInputRing#restart}. */
    public InputLog restart(int tick) {
        Arrays.stream(columns).forEach(column -> column.restart(tick));
        return this;
    }

    public int seats() {
        return columns.length;
    }

    public int allSeats() {
        return columns.length < Integer.SIZE ? (1 << columns.length) - 1 : -1;
    }

    public SeatInputRing column(int seat) {
        return columns[seat];
    }

    public InputCell newCell() {
        return new InputCell(format);
    }

    /** How many ticks either side of the present are sure to stay in the rings: at least four seconds. */
    public int reach() {
        return capacity / 2;
    }

    /** The first row that lacks a cell. */
    public int end() {
        return end(allSeats());
    }

    /** The first row that lacks a cell of one of {@code seats}. */
    public int end(int seats) {
        int end = Integer.MAX_VALUE;
        for (int seat = 0; seat < columns.length; seat++) {
            if (includes(seats, seat)) {
                end = Math.min(end, columns[seat].end());
            }
        }
        return end;
    }

    /** The end of the longest column among {@code seats}. */
    public int furthest(int seats) {
        int end = 0;
        for (int seat = 0; seat < columns.length; seat++) {
            if (includes(seats, seat)) {
                end = Math.max(end, columns[seat].end());
            }
        }
        return end;
    }

    /** Writes the rings as they stand, for a log of the same shape in another process. */
    public void pack(ByteWriter out) {
        out.raw(rows, rows.length);
        Arrays.stream(columns).forEach(column -> out.varint(column.end()));
    }

    public void unpack(ByteReader in) throws MalformedException {
        in.raw(rows, rows.length);
        for (SeatInputRing column : columns) {
            column.endAt(in.varint());
        }
    }
}
