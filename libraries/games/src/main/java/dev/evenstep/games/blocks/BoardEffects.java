package dev.evenstep.games.blocks;

import dev.evenstep.Tick;

/** Lists the effects of one board's current tick, so that a board need know neither its seat nor its rivals. */
final class BoardEffects {
    // Each action can lock a piece, and so can gravity. A lock has at most six effects.
    private static final int CAPACITY = (Action.PER_TICK + 1) * 6;

    private final int[] kinds = new int[CAPACITY];
    private final long[] values = new long[CAPACITY];
    private int size;

    void clear() {
        size = 0;
    }

    void add(int kind, long value) {
        kinds[size] = kind;
        values[size++] = value;
    }

    /** Adds nothing for no rows. */
    void addRows(int kind, int rows) {
        if (rows > 0) {
            add(kind, rows);
        }
    }

    boolean isEmpty() {
        return size == 0;
    }

    int total(int kind) {
        int total = 0;
        for (int i = 0; i < size; i++) {
            total += kinds[i] == kind ? (int) values[i] : 0;
        }
        return total;
    }

    void emit(Tick tick, int seat) {
        for (int i = 0; i < size; i++) {
            tick.emit(kinds[i], seat, values[i]);
        }
    }

    void sendAttacks(Garbage target) {
        for (int i = 0; i < size; i++) {
            if (kinds[i] == Blocks.SENT) {
                target.receive((int) values[i]);
            }
        }
    }
}
