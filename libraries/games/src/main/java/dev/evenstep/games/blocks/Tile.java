package dev.evenstep.games.blocks;

/** What fills one cell of a board. */
public enum Tile {
    EMPTY,
    GARBAGE,
    I,
    O,
    T,
    L,
    J,
    S,
    Z;

    static final Tile[] ALL = values();

    @SuppressWarnings("EnumOrdinal") // The order is part of the saved state, and so of the game's version.
    int index() {
        return ordinal();
    }
}
