package dev.evenstep.games.blocks;

import dev.evenstep.Fields;
import dev.evenstep.State;

/** Counts one board's lines, score and streaks. */
final class ScoreCounter implements State {
    private static final int LINES_PER_LEVEL = 10;
    private static final int COMBO_POINTS = 50;
    private static final int[] PLAIN_POINTS = {0, 100, 300, 500, 800};
    private static final int[] MINI_POINTS = {100, 200, 400};
    private static final int[] SPIN_POINTS = {400, 800, 1200, 1600};

    private final Rule rule;

    int lines;
    int combo;
    int b2b;
    long score;
    /** The level in the royale, where the clock sets it. */
    int clockLevel = 1;
    /** What badges add to each attack. */
    int bonusPercent;

    ScoreCounter(Rule rule) {
        this.rule = rule;
    }

    int level() {
        return switch (rule) {
            case DIG -> 1;
            case ROYALE -> clockLevel;
            default -> 1 + lines / LINES_PER_LEVEL;
        };
    }

    void locked(int cleared, Spin spin) {
        // A T that clears three lines has all four corners filled, so there is no mini triple.
        int points = switch (spin) {
            case NONE -> PLAIN_POINTS[cleared];
            case MINI -> MINI_POINTS[cleared];
            case FULL -> SPIN_POINTS[cleared];
        };
        if (cleared == 0) {
            combo = 0;
        } else {
            boolean difficult = Attack.isDifficult(cleared, spin);
            points += (difficult && b2b > 0 ? points / 2 : 0) + COMBO_POINTS * combo;
            b2b = difficult ? b2b + 1 : 0;
            combo++;
        }
        score += (long) points * level();
        lines += cleared;
    }

    void copyFrom(ScoreCounter other) {
        lines = other.lines;
        combo = other.combo;
        b2b = other.b2b;
        score = other.score;
        clockLevel = other.clockLevel;
        bonusPercent = other.bonusPercent;
    }

    @Override
    public void fields(Fields f) {
        lines = f.int32("lines", lines);
        combo = f.int32("combo", combo);
        b2b = f.int32("b2b", b2b);
        score = f.int64("score", score);
        clockLevel = f.int32("clockLevel", clockLevel);
        bonusPercent = f.int32("bonusPercent", bonusPercent);
    }
}
