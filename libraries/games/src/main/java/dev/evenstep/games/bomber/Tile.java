package dev.evenstep.games.bomber;

/** What stands on one tile of the arena. */
public enum Tile {
    FLOOR,
    /** Breakable. It stays solid while it burns. */
    BLOCK,
    /** The border, a pillar, or a wall that has closed in. */
    WALL
}
