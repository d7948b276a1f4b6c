package dev.evenstep.games.blocks;

import dev.evenstep.Fields;
import dev.evenstep.State;
import java.util.Arrays;

/** The locked cells of one board. */
final class Stack implements State {
    static final int FULL_ROW = (1 << Board.COLUMNS) - 1;

    /** Stands for a hole whose column is not known. */
    static final int VEILED = -1;

    private static final long VEILED_ROW = 1L << 62;

    // A row has a bit for each filled column, and above those four bits of tile for each column.
    private final long[] rows = new long[Board.ROWS];

    /** The filled columns of a row, as bits. */
    int row(int y) {
        return (int) rows[y] & FULL_ROW;
    }

    /** The walls, the floor and the ceiling count as filled. */
    boolean isFilled(int x, int y) {
        return x < 0 || x >= Board.COLUMNS || y < 0 || y >= Board.ROWS || (rows[y] >> x & 1) != 0;
    }

    Tile tile(int x, int y) {
        return Tile.ALL[(int) (rows[y] >> tileShift(x)) & 15];
    }

    /** The cell must be empty. */
    void fill(int x, int y, Tile tile) {
        rows[y] |= 1L << x | (long) tile.index() << tileShift(x);
    }

    private static int tileShift(int x) {
        return Board.COLUMNS + 4 * x;
    }

    /** How many rows there are up to the highest filled cell. */
    int height() {
        int height = Board.ROWS;
        while (height > 0 && rows[height - 1] == 0) {
            height--;
        }
        return height;
    }

    /** How many rows came as garbage. They lie below all others, and each has it in one of any two columns. */
    int garbageRows() {
        int y = 0;
        while (y < Board.ROWS && (tile(0, y) == Tile.GARBAGE || tile(1, y) == Tile.GARBAGE)) {
            y++;
        }
        return y;
    }

    /** Adds the piece where it is, removes the full rows, and returns how many those were. */
    int lock(Falling falling) {
        for (int cell = 0; cell < Piece.CELLS; cell++) {
            fill(falling.x(cell), falling.y(cell), falling.piece().tile());
        }
        int kept = 0;
        for (int y = 0; y < Board.ROWS; y++) {
            if (row(y) != FULL_ROW || isVeiled(y)) {
                rows[kept++] = rows[y];
            }
        }
        Arrays.fill(rows, kept, Board.ROWS, 0);
        return Board.ROWS - kept;
    }

    /** Pushes one row of garbage in from below. Returns false if that pushed cells out at the top. */
    boolean raise(int hole) {
        boolean fits = rows[Board.ROWS - 1] == 0;
        System.arraycopy(rows, 0, rows, 1, Board.ROWS - 1);
        rows[0] = hole == VEILED ? VEILED_ROW : 0;
        for (int x = 0; x < Board.COLUMNS; x++) {
            if (x != hole) {
                fill(x, 0, Tile.GARBAGE);
            }
        }
        return fits;
    }

    /** Whether the row was raised with a {@link #VEILED} hole. It looks full, but never clears. */
    boolean isVeiled(int y) {
        return y >= 0 && (rows[y] & VEILED_ROW) != 0;
    }

    boolean matches(Stack other) {
        return Arrays.equals(rows, other.rows);
    }

    void copyFrom(Stack other) {
        System.arraycopy(other.rows, 0, rows, 0, Board.ROWS);
    }

    @Override
    public void fields(Fields f) {
        f.longs("rows", rows);
    }
}
