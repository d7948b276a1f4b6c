package dev.evenstep.input;

import dev.evenstep.InputFormat;

/**
 * One seat's recent cells, in a ring. They may arrive in any order; {@link #end} is where the first gap is. The columns of
 * a log share one array, row by row, so that a tick's cells are in one cache line.
 *
 * <pre>
 * slot = | tick: 4 | length: 1 | the input's bytes |
 * </pre>
 */
public final class SeatInputRing {
    private static final int LENGTH = Integer.BYTES;
    private static final int INPUT = LENGTH + 1;
    private static final int NO_TICK = Integer.MIN_VALUE;

    private final InputFormat format;
    private final byte[] rows;
    private final int rowBytes;
    private final int offset;
    private final int mask;
    private int end;

    SeatInputRing(byte[] rows, int capacity, int seat, InputFormat format) {
        this.rows = rows;
        rowBytes = rows.length / capacity;
        offset = seat * slotBytes(format);
        mask = capacity - 1;
        this.format = format;
        restart(0);
    }

    static int slotBytes(InputFormat format) {
        return INPUT + InputCell.sizeOf(format);
    }

    /** Forgets every cell, and goes on from {@code tick} as if the one before it were neutral. */
    public void restart(int tick) {
        for (int row = 0; row <= mask; row++) {
            writeTick(slot(row), NO_TICK);
        }
        end = tick;
        put(tick - 1, new InputCell(format));
    }

    /** The first tick whose cell has not arrived. */
    public int end() {
        return end;
    }

    public boolean has(int tick) {
        return readTick(slot(tick)) == tick;
    }

    /** Copies the cell of {@code tick} into {@code cell}. Tick -1 has the neutral cell that predicts tick 0. */
    public InputCell get(int tick, InputCell cell) {
        return cell.load(rows, filled(tick) + LENGTH);
    }

    public boolean isAway(int tick) {
        return rows[filled(tick) + LENGTH] == InputCell.AWAY;
    }

    /** Makes {@code cell} the prediction for every tick from {@link #end} on. */
    public InputCell predict(InputCell cell) {
        get(end - 1, cell).predictNext();
        return cell;
    }

    public boolean matches(int tick, InputCell cell) {
        return cell.isStoredAt(rows, filled(tick) + LENGTH);
    }

    /** Whether the cell of {@code tick} differs from what the one before it predicts. It leaves that prediction in {@code scratch}. */
    public boolean isUnpredicted(int tick, InputCell scratch) {
        get(tick - 1, scratch).predictNext();
        return !matches(tick, scratch);
    }

    public void put(int tick, InputCell cell) {
        int slot = slot(tick);
        writeTick(slot, tick);
        cell.store(rows, slot + LENGTH);
        if (tick == end) {
            do {
                end++;
            } while (has(end));
        }
    }

    public void append(InputCell cell) {
        put(end, cell);
    }

    /** Forgets the cells from {@code tick} on. */
    void truncate(int tick) {
        for (int row = 0; row <= mask; row++) {
            if (readTick(slot(row)) >= tick) {
                writeTick(slot(row), NO_TICK);
            }
        }
        end = Math.min(end, tick);
    }

    // These are the engine's most frequent reads and writes. They are measurably slower through a ByteBuffer.
    private int readTick(int slot) {
        return rows[slot] << 24
                | (rows[slot + 1] & 0xff) << 16
                | (rows[slot + 2] & 0xff) << 8
                | (rows[slot + 3] & 0xff);
    }

    private void writeTick(int slot, int tick) {
        for (int i = 0; i < Integer.BYTES; i++) {
            rows[slot + i] = (byte) (tick >> (24 - Byte.SIZE * i));
        }
    }

    private int slot(int tick) {
        return (tick & mask) * rowBytes + offset;
    }

    private int filled(int tick) {
        if (!has(tick)) {
            throw new IllegalStateException("Tick " + tick + " is not in a column that ends at " + end + ".");
        }
        return slot(tick);
    }
}
