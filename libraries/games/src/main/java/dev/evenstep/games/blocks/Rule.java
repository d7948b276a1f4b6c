package dev.evenstep.games.blocks;

import dev.evenstep.Setup;
import java.util.Locale;

/** The ways to play: how boards affect each other, and who wins. */
public enum Rule {
    /** Attacks go to the other board, and the last one alive wins. */
    GARBAGE(2, 2),
    /** The first to clear {@link #RACE_LINES} wins. */
    RACE(1, 2),
    /** The first to clear the {@link #DIG_ROWS} buried rows wins. The level stays at 1. */
    DIG(1, 2),
    /** As {@link #GARBAGE}, but the players swap boards every {@link #SWITCH_TICKS}. */
    SWITCH(2, 2),
    /** One player scores until topping out. */
    MARATHON(1, 1),
    /** Each attack goes to its sender's target, and the last one standing wins. See {@link Royale}. */
    ROYALE(2, 100);

    public static final int RACE_LINES = 40;
    public static final int DIG_ROWS = 10;
    public static final int SWITCH_TICKS = 1800;
    public static final int WARNING_TICKS = 180;

    final int minSeats;
    final int maxSeats;

    Rule(int minSeats, int maxSeats) {
        this.minSeats = minSeats;
        this.maxSeats = maxSeats;
    }

    static Rule of(Setup setup) {
        return valueOf(Blocks.TYPE.info().check(setup.rules()).variant().toUpperCase(Locale.ROOT));
    }

    /** Whether clears attack. */
    public boolean hasGarbage() {
        return this == GARBAGE || this == SWITCH || this == ROYALE;
    }

    /** Whether there is a finish line to reach first. */
    public boolean hasGoal() {
        return this == RACE || this == DIG;
    }

    /**
     * Runs after both boards have had their tick, so that their order favours nobody. Returns the new value of
     * {@link Blocks#winner}.
     */
    int settle(Board[] boards) {
        if (boards.length == 1) {
            if (boards[0].reachedGoal()) {
                return 0;
            }
            return boards[0].isAlive() ? Blocks.UNDECIDED : Blocks.DRAW;
        }
        boards[0].report.sendAttacks(boards[1].garbage());
        boards[1].report.sendAttacks(boards[0].garbage());
        int lead = standing(boards[0]) - standing(boards[1]);
        if (lead != 0) {
            return lead > 0 ? 0 : 1;
        }
        return standing(boards[0]) == 0 ? Blocks.UNDECIDED : Blocks.DRAW;
    }

    /** A goal counts even if the next piece then has no room. */
    private static int standing(Board board) {
        if (board.reachedGoal()) {
            return 1;
        }
        return board.isAlive() ? 0 : -1;
    }
}
