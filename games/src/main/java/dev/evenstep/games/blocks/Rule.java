package dev.evenstep.games.blocks;

/** The ways to play: how boards affect each other, and who wins. */
enum Rule {
    /** Attacks go to the other board, and the last one alive wins. */
    GARBAGE(2, 2) {
        @Override
        int settle(Board[] boards) {
            boards[0].report.sendAttacks(boards[1].garbage());
            boards[1].report.sendAttacks(boards[0].garbage());
            if (boards[0].isAlive()) {
                return boards[1].isAlive() ? Blocks.UNDECIDED : 0;
            }
            return boards[1].isAlive() ? 1 : Blocks.DRAW;
        }
    };

    final int minSeats;
    final int maxSeats;

    Rule(int minSeats, int maxSeats) {
        this.minSeats = minSeats;
        this.maxSeats = maxSeats;
    }

    /**
     * Runs after every board has had its tick, so that their order favours nobody. Returns the new value of
     * {@link Blocks#winner}.
     */
    abstract int settle(Board[] boards);
}
