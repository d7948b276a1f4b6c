package dev.evenstep.games.blocks;

/** Whether a T piece was turned into its place, and how tightly. */
public enum Spin {
    NONE,
    MINI,
    FULL;

    static final Spin[] ALL = values();

    @SuppressWarnings("EnumOrdinal") // The order is part of the saved state, and so of the game's version.
    int index() {
        return ordinal();
    }
}
