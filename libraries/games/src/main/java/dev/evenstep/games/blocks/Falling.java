package dev.evenstep.games.blocks;

/** The piece in play, and the ways that it can move through a stack. */
public final class Falling {
    /** Every {@link #pose} is less than this. */
    static final int POSES = 1 << 14;

    private static final int SPAWN_X = 4;
    private static final int SPAWN_Y = 21;
    // The pivot of an I can be outside the board.
    private static final int MARGIN = 2;

    private Piece piece = Piece.I;
    private int x;
    private int y;
    private int facing;
    private Spin spin = Spin.NONE;

    Falling() {}

    public Piece piece() {
        return piece;
    }

    /** The board column of one of the {@link Piece#CELLS}. */
    public int x(int cell) {
        return x + piece.x(facing, cell);
    }

    /** The board row of one of the {@link Piece#CELLS}. */
    public int y(int cell) {
        return y + piece.y(facing, cell);
    }

    int pivotY() {
        return y;
    }

    /** The spin that a lock here would count as. */
    Spin spin() {
        return spin;
    }

    /** Returns false if the stack is in the way. */
    boolean spawn(Piece next, Stack stack) {
        piece = next;
        x = SPAWN_X;
        y = SPAWN_Y;
        facing = 0;
        spin = Spin.NONE;
        return fits(stack, x, y, facing);
    }

    /** Makes a one-cell move or a turn, and returns whether it was possible. */
    boolean move(Action action, Stack stack) {
        return switch (action) {
            case LEFT -> shift(stack, -1, 0);
            case RIGHT -> shift(stack, 1, 0);
            case SOFT_DROP -> shift(stack, 0, -1);
            case CW -> turn(stack, 1);
            case CCW -> turn(stack, -1);
            case HARD_DROP, HOLD -> throw new IllegalArgumentException(action + " is not a move.");
        };
    }

    boolean isResting(Stack stack) {
        return !fits(stack, x, y - 1, facing);
    }

    int dropDistance(Stack stack) {
        return dropDistance(stack, Board.ROWS);
    }

    /** No row from {@code clear} upwards has a filled cell. */
    private int dropDistance(Stack stack, int clear) {
        int distance = Math.max(0, y - MARGIN - clear);
        while (fits(stack, x, y - distance - 1, facing)) {
            distance++;
        }
        return distance;
    }

    /** Falls as far as possible, and returns how far that was. */
    int drop(Stack stack) {
        return drop(stack, Board.ROWS);
    }

    /** The same, but quicker for knowing the stack's {@code height}. */
    int drop(Stack stack, int height) {
        int distance = dropDistance(stack, height);
        if (distance > 0) {
            shift(stack, 0, -distance);
        }
        return distance;
    }

    private boolean shift(Stack stack, int dx, int dy) {
        if (!fits(stack, x + dx, y + dy, facing)) {
            return false;
        }
        x += dx;
        y += dy;
        spin = Spin.NONE;
        return true;
    }

    private boolean turn(Stack stack, int direction) {
        int turned = (facing + direction) & 3;
        // An O covers the same cells in every facing, so it never gets as far as a kick.
        int[] kicks = WallKicks.clockwise(piece, direction > 0 ? facing : turned);
        for (int kick = 0; kick < WallKicks.TRIES; kick++) {
            int kickedX = x + direction * kicks[2 * kick];
            int kickedY = y + direction * kicks[2 * kick + 1];
            if (fits(stack, kickedX, kickedY, turned)) {
                x = kickedX;
                y = kickedY;
                facing = turned;
                spin = piece == Piece.T ? judgeSpin(stack, kick == WallKicks.TRIES - 1) : Spin.NONE;
                return true;
            }
        }
        return false;
    }

    private Spin judgeSpin(Stack stack, boolean lastKick) {
        int front = corner(stack, facing) + corner(stack, facing + 1);
        int back = corner(stack, facing + 2) + corner(stack, facing + 3);
        if (front + back < 3) {
            return Spin.NONE;
        }
        return front == 2 || lastKick ? Spin.FULL : Spin.MINI;
    }

    /** Gives 1 for a filled corner of the pivot. Corners count clockwise from the north-west. */
    private int corner(Stack stack, int number) {
        int corner = number & 3;
        return stack.isFilled(corner == 1 || corner == 2 ? x + 1 : x - 1, corner < 2 ? y + 1 : y - 1) ? 1 : 0;
    }

    private boolean fits(Stack stack, int atX, int atY, int atFacing) {
        for (int cell = 0; cell < Piece.CELLS; cell++) {
            if (stack.isFilled(atX + piece.x(atFacing, cell), atY + piece.y(atFacing, cell))) {
                return false;
            }
        }
        return true;
    }

    /** A number that is the same for two poses exactly when they cover the same cells. */
    long footprint() {
        int bottom = Math.min(Math.min(y(0), y(1)), Math.min(y(2), y(3)));
        long cells = 0;
        for (int cell = 0; cell < Piece.CELLS; cell++) {
            cells |= 1L << ((y(cell) - bottom) * Board.COLUMNS + x(cell));
        }
        return cells * Board.ROWS + bottom;
    }

    /** The position, facing and spin as one small number. */
    int pose() {
        return (x + MARGIN) | (y + MARGIN) << 4 | facing << 10 | spin.index() << 12;
    }

    void set(Piece piece, int pose) {
        this.piece = piece;
        x = (pose & 15) - MARGIN;
        y = (pose >> 4 & 63) - MARGIN;
        facing = pose >> 10 & 3;
        spin = Spin.ALL[pose >> 12];
    }
}
