package dev.evenstep.cli.terminal;

/**
 * The room for rivals on both sides of a board. Slots are numbered along each row, across the board.
 *
 * @param width of each wing
 * @param gap the columns between the wings
 */
record RivalBoardSlots(Thumbnail size, int width, int gap, int height) {
    /** Takes the largest thumbnails of which that many {@code rivals} fit, or else the smallest. */
    static RivalBoardSlots fitting(int rivals, int width, int gap, int height) {
        var medium = new RivalBoardSlots(Thumbnail.MEDIUM, width, gap, height);
        return medium.capacity() >= rivals ? medium : new RivalBoardSlots(Thumbnail.TINY, width, gap, height);
    }

    private int maxAcross() {
        return Math.max(0, width / size.columns);
    }

    private int down() {
        return Math.max(0, height / size.rows);
    }

    int capacity() {
        return 2 * maxAcross() * down();
    }

    /** How many are in a row of one wing: no more than it takes, so that they stay near the board. */
    private int across(int slots) {
        return (slots + 2 * down() - 1) / (2 * down());
    }

    int x(int slot, int slots) {
        int column = slot % (2 * across(slots)) - across(slots);
        return width + column * size.columns + (column < 0 ? 0 : gap + 1);
    }

    int y(int slot, int slots) {
        return slot / (2 * across(slots)) * size.rows;
    }
}
