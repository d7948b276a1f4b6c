package dev.evenstep.log;

import dev.evenstep.InputFormat;
import dev.evenstep.wire.Malformed;
import dev.evenstep.wire.Reader;
import dev.evenstep.wire.Writer;
import java.util.Arrays;

/** One seat's recent cells, in a ring. They may arrive in any order; {@link #end} is where the first gap is. */
public final class Column {
    private final InputFormat format;
    private final int mask;
    private final int[] ticks;
    private final byte[] lengths;
    private final byte[] bytes;
    private int end;

    Column(InputFormat format, int capacity) {
        this.format = format;
        mask = capacity - 1;
        ticks = new int[capacity];
        lengths = new byte[capacity];
        bytes = new byte[capacity * format.bytes()];
        restart(0);
    }

    /** Forgets every cell, and goes on from {@code tick} as if the one before it were neutral. */
    public void restart(int tick) {
        Arrays.fill(ticks, Integer.MIN_VALUE);
        end = tick;
        put(tick - 1, new Cell(format));
    }

    /** The first tick whose cell has not arrived. */
    public int end() {
        return end;
    }

    public boolean has(int tick) {
        return ticks[tick & mask] == tick;
    }

    /** Copies the cell of {@code tick} into {@code cell}. Tick -1 has the neutral cell that predicts tick 0. */
    public Cell get(int tick, Cell cell) {
        int slot = slot(tick);
        cell.length = lengths[slot];
        System.arraycopy(bytes, slot * format.bytes(), cell.bytes, 0, Math.max(0, cell.length));
        return cell.rewind();
    }

    public boolean isAway(int tick) {
        return lengths[slot(tick)] == Cell.AWAY;
    }

    /** Makes {@code cell} the prediction for every tick from {@link #end} on. */
    public Cell predict(Cell cell) {
        get(end - 1, cell).predictNext();
        return cell;
    }

    public boolean matches(int tick, Cell cell) {
        int slot = slot(tick);
        int from = slot * format.bytes();
        int length = Math.max(0, cell.length);
        return lengths[slot] == cell.length && Arrays.equals(bytes, from, from + length, cell.bytes, 0, length);
    }

    /** Whether the cell of {@code tick} differs from what the one before it predicts. Overwrites {@code scratch}. */
    public boolean isNews(int tick, Cell scratch) {
        get(tick - 1, scratch).predictNext();
        return !matches(tick, scratch);
    }

    public void put(int tick, Cell cell) {
        int slot = tick & mask;
        ticks[slot] = tick;
        lengths[slot] = (byte) cell.length;
        System.arraycopy(cell.bytes, 0, bytes, slot * format.bytes(), Math.max(0, cell.length));
        while (has(end)) {
            end++;
        }
    }

    public void append(Cell cell) {
        put(end, cell);
    }

    private int slot(int tick) {
        if (!has(tick)) {
            throw new IllegalStateException("Tick " + tick + " is not in a column that ends at " + end + ".");
        }
        return tick & mask;
    }

    void pack(Writer out) {
        out.varint(end).raw(lengths, lengths.length).raw(bytes, bytes.length);
        Arrays.stream(ticks).forEach(out::signed);
    }

    void unpack(Reader in) throws Malformed {
        end = in.varint();
        in.raw(lengths, lengths.length);
        in.raw(bytes, bytes.length);
        for (int slot = 0; slot < ticks.length; slot++) {
            ticks[slot] = (int) in.signed();
        }
    }
}
