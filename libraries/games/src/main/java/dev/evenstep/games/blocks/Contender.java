package dev.evenstep.games.blocks;

import dev.evenstep.Fields;
import dev.evenstep.State;
import java.util.Arrays;
import java.util.Objects;

/** What everyone may know of one seat in the royale: the outline of its stack, and how it stands. */
public final class Contender implements State {
    public static final int MAX_BADGES = 4;

    private static final int[] BADGE_POINTS = {2, 6, 14, 30};
    private static final int PERCENT_PER_BADGE = 25;

    // A bit for each visible cell, row after row, so that a lock changes only a few neighbouring bytes.
    private final byte[] cells = new byte[Board.COLUMNS * Board.VISIBLE_ROWS / Byte.SIZE];
    private int height;
    private int garbageRows;
    private int incoming;
    private int points;
    private int knockouts;
    private int place;
    private int knockedOutBy = Royale.NOBODY;

    Contender() {}

    /** Whether a locked cell is there, in one of the {@link Board#VISIBLE_ROWS}. */
    public boolean isFilled(int x, int y) {
        int bit = y * Board.COLUMNS + Objects.checkIndex(x, Board.COLUMNS);
        return (cells[bit >> 3] >> (bit & 7) & 1) != 0;
    }

    /** How many rows the stack takes, which may be more than are visible. */
    public int height() {
        return height;
    }

    /** How many of the lowest rows came as garbage. */
    public int garbageRows() {
        return garbageRows;
    }

    /** The rows that are pending or in flight, up to {@link Board#ROWS}. */
    public int incoming() {
        return incoming;
    }

    /** How high the stack will be if all that is {@link #incoming} lands. */
    public int danger() {
        return height + incoming;
    }

    /** One for each knockout, plus the points that its victim had. */
    public int points() {
        return points;
    }

    /** From 0 to {@link #MAX_BADGES}: one each at 2, 6, 14 and 30 points. */
    public int badges() {
        int badges = 0;
        while (badges < MAX_BADGES && points >= BADGE_POINTS[badges]) {
            badges++;
        }
        return badges;
    }

    /** What the badges add to each attack. */
    public int bonusPercent() {
        return PERCENT_PER_BADGE * badges();
    }

    public int knockouts() {
        return knockouts;
    }

    /** From 1 for the winner, and 0 while the seat is still playing. No two seats have the same. */
    public int place() {
        return place;
    }

    public boolean isPlaying() {
        return place == 0;
    }

    /** A seat, or {@link Royale#NOBODY}. */
    public int knockedOutBy() {
        return knockedOutBy;
    }

    void trace(Stack stack) {
        Arrays.fill(cells, (byte) 0);
        for (int y = 0; y < Board.VISIBLE_ROWS; y++) {
            int bit = y * Board.COLUMNS;
            int row = stack.row(y) << (bit & 7);
            cells[bit >> 3] |= (byte) row;
            cells[(bit >> 3) + 1] |= (byte) (row >> Byte.SIZE);
        }
        height = stack.height();
        garbageRows = stack.garbageRows();
    }

    void expect(Garbage garbage) {
        incoming = Math.min(garbage.pending() + garbage.inFlight(), Board.ROWS);
    }

    void credit(Contender victim) {
        points += 1 + victim.points;
        knockouts++;
    }

    void finish(Knockout knockout) {
        place = knockout.place();
        knockedOutBy = knockout.by();
    }

    @Override
    public void fields(Fields f) {
        // Each count fits a byte. Those that change together share a number, and come next to the floor's cells.
        int standing = f.int32("standing", knockedOutBy << 24 | place << 16 | knockouts << 8 | points);
        knockedOutBy = standing >> 24;
        place = standing >> 16 & 255;
        knockouts = standing >> 8 & 255;
        points = standing & 255;
        int levels = f.int32("levels", garbageRows << 16 | incoming << 8 | height);
        garbageRows = levels >> 16;
        incoming = levels >> 8 & 255;
        height = levels & 255;
        f.bytes("cells", cells);
    }
}
