package dev.evenstep.games.bomber;

/** What a broken block leaves behind. */
public enum PowerUp {
    NONE,
    /** Flames reach one tile further. */
    RANGE,
    /** One more bomb at a time. */
    BOMB,
    /** Half a tile a second faster. */
    SPEED;

    static final PowerUp[] ALL = values();

    @SuppressWarnings("EnumOrdinal") // The order is part of the saved state, and so of the game's version.
    byte index() {
        return (byte) ordinal();
    }
}
