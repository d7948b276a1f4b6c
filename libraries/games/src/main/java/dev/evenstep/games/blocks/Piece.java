package dev.evenstep.games.blocks;

/** The seven shapes. Cells are given from the pivot, with y up. */
public enum Piece {
    I(Tile.I, -1, 0, 0, 0, 1, 0, 2, 0),
    O(Tile.O, 0, 0, 1, 0, 0, 1, 1, 1),
    T(Tile.T, -1, 0, 0, 0, 1, 0, 0, 1),
    L(Tile.L, -1, 0, 0, 0, 1, 0, 1, 1),
    J(Tile.J, -1, 0, 0, 0, 1, 0, -1, 1),
    S(Tile.S, -1, 0, 0, 0, 0, 1, 1, 1),
    Z(Tile.Z, 0, 0, 1, 0, -1, 1, 0, 1);

    public static final int CELLS = 4;

    static final int FACINGS = 4;
    static final Piece[] ALL = values();

    private final Tile tile;

    @SuppressWarnings("ImmutableEnumChecker") // Written only by the constructor.
    private final int[] xs = new int[FACINGS * CELLS], ys = new int[FACINGS * CELLS];

    Piece(Tile tile, int... north) {
        this.tile = tile;
        for (int cell = 0; cell < CELLS; cell++) {
            xs[cell] = north[2 * cell];
            ys[cell] = north[2 * cell + 1];
        }
        // I and O turn about a corner of the pivot's cell, and the others about its middle.
        for (int i = CELLS; i < xs.length; i++) {
            xs[i] = ys[i - CELLS] + (tile == Tile.I ? 1 : 0);
            ys[i] = -xs[i - CELLS] + (tile == Tile.O ? 1 : 0);
        }
    }

    /** What the piece leaves on the board. */
    public Tile tile() {
        return tile;
    }

    /** The column, from -1 to 2, of one of the {@link #CELLS} as the piece spawns. */
    public int x(int cell) {
        return x(0, cell);
    }

    /** Facings count clockwise quarter turns from north. */
    int x(int facing, int cell) {
        return xs[facing * CELLS + cell];
    }

    /** The row, 0 or 1, of one of the {@link #CELLS} as the piece spawns. */
    public int y(int cell) {
        return y(0, cell);
    }

    int y(int facing, int cell) {
        return ys[facing * CELLS + cell];
    }

    @SuppressWarnings("EnumOrdinal") // The order is part of the saved state, and so of the game's version.
    int index() {
        return ordinal();
    }
}
