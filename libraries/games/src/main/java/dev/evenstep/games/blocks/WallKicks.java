package dev.evenstep.games.blocks;

/** The offsets that the Super Rotation System tries, in order, to make a turn fit. */
final class WallKicks {
    static final int TRIES = 5;

    // A row holds x, y pairs for the clockwise turn out of one facing.
    private static final int[][] COMMON = {
        {0, 0, -1, 0, -1, 1, 0, -2, -1, -2},
        {0, 0, 1, 0, 1, -1, 0, 2, 1, 2},
        {0, 0, 1, 0, 1, 1, 0, -2, 1, -2},
        {0, 0, -1, 0, -1, -1, 0, 2, -1, 2}
    };
    private static final int[][] LONG = {
        {0, 0, -2, 0, 1, 0, -2, -1, 1, 2},
        {0, 0, -1, 0, 2, 0, -1, 2, 2, -1},
        {0, 0, 2, 0, -1, 0, 2, 1, -1, -2},
        {0, 0, 1, 0, -2, 0, 1, -2, -2, 1}
    };

    private WallKicks() {}

    /** The x, y pairs for the clockwise turn out of {@code facing}. The turn back uses them negated. */
    static int[] clockwise(Piece piece, int facing) {
        return (piece == Piece.I ? LONG : COMMON)[facing];
    }
}
