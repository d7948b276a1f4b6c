package dev.evenstep.games.bomber;

/** Times the walls, which close in clockwise from the top left corner until no floor is left. */
final class ClosingWalls {
    static final int START_TICK = 2 * 60 * 60;
    /** The longest that closing takes, in an arena of any size. */
    static final int MAX_TICKS = 30 * 60;

    private ClosingWalls() {}

    /** For each place, the tick of a round from which it is a wall: 0 for the border and the pillars. */
    static int[] closingTicks(int size) {
        int[] ticks = new int[size * size];
        int[] strides = {1, size, -1, -size};
        int side = size - 2;
        int interval = MAX_TICKS / (side * side);
        int tick = START_TICK;
        int place = size;
        // The legs are side, side - 1, side - 1, side - 2, side - 2 and so on tiles long.
        for (int leg = 0; leg < 2 * side - 1; leg++) {
            for (int left = side - (leg + 1) / 2; left > 0; left--) {
                place += strides[leg % strides.length];
                boolean pillar = place % size % 2 == 0 && place / size % 2 == 0;
                ticks[place] = pillar ? 0 : tick;
                tick += interval;
            }
        }
        return ticks;
    }
}
