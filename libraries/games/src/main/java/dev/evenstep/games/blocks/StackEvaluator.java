package dev.evenstep.games.blocks;

import java.util.Arrays;

/**
 * Scores stacks and clears for the bot. It likes a flat stack and fears height. Unless it is playing against the
 * clock, it also builds a well or a slot for a T.
 */
final class StackEvaluator {
    private static final int HOLE = -400;
    private static final int CELL_OVER_HOLE = -35;
    private static final int ROW_EDGE = -15;
    private static final int STEP = -20;
    private static final int STEP_SQUARED = -6;
    private static final int READY_ROW = 60;
    private static final int T_SLOT = 450;
    private static final int T_SLOT_ROW = 130;
    private static final int DANGER_SQUARED = -20;
    // The bot starts warily and builds higher with each level, so that a duel is neither over at once nor endless.
    private static final int MAX_SAFE_HEIGHT = 16;
    private static final int SOLO_SAFE_HEIGHT = 8;

    private static final int ATTACK_ROW = 170;
    private static final int WASTED_CLEAR = -280;
    private static final int BROKEN_B2B = -100;
    private static final int COMBO = 80;

    private static final int BURIED_ROW = -300;
    private static final int CELL_OVER_DIG = -150;

    private final Rule rule;
    private final int[] heights = new int[Board.COLUMNS];

    StackEvaluator(Rule rule) {
        this.rule = rule;
    }

    /** The worth of a lock, given the streaks before it. */
    int clear(int lines, Spin spin, int b2b, int combo, int attack) {
        if (lines == 0 || rule.hasGoal()) {
            return 0;
        }
        int waste = Attack.isDifficult(lines, spin) && spin != Spin.MINI ? 0 : WASTED_CLEAR;
        int broken = b2b > 0 && !Attack.isDifficult(lines, spin) ? BROKEN_B2B : 0;
        return ATTACK_ROW * attack + COMBO * Math.min(combo, 4) + waste + broken;
    }

    /** The worth of a stack that {@code incoming} rows of garbage threaten. */
    int stack(Stack stack, int incoming, int level) {
        int height = stack.height();
        int safeHeight = rule.hasGarbage() ? Math.min(level, MAX_SAFE_HEIGHT) : SOLO_SAFE_HEIGHT;
        int danger = Math.max(0, height + incoming - safeHeight);
        int worth = DANGER_SQUARED * danger * danger + scan(stack, height);
        return worth + surface(stack) + (rule.hasGoal() ? digging(stack) : bestSlot(stack));
    }

    /** Scores the buried rows, and the cells above the hole that has to be filled next. */
    private int digging(Stack stack) {
        int rows = stack.garbageRows();
        if (rows == 0) {
            return 0;
        }
        int hole = Integer.numberOfTrailingZeros(~stack.row(rows - 1));
        return BURIED_ROW * rows + CELL_OVER_DIG * Math.max(0, heights[hole] - rows);
    }

    /** Scores the holes and the gaps in rows, and notes the columns' heights. */
    private int scan(Stack stack, int height) {
        Arrays.fill(heights, 0);
        int worth = 0;
        int covered = 0;
        for (int y = height - 1; y >= 0; y--) {
            int row = stack.row(y);
            for (int tops = row & ~covered; tops != 0; tops &= tops - 1) {
                heights[Integer.numberOfTrailingZeros(tops)] = y + 1;
            }
            for (int holes = covered & ~row; holes != 0; holes &= holes - 1) {
                int depth = heights[Integer.numberOfTrailingZeros(holes)] - y - 1;
                worth += HOLE + CELL_OVER_HOLE * Math.min(depth, 6);
            }
            covered |= row;
            worth += ROW_EDGE * Integer.bitCount((row << 1 | 1) ^ (row | 1 << Board.COLUMNS));
        }
        return worth;
    }

    /** Treats the lowest column as the well: it costs nothing, and rows that lack only it are ready to score. */
    private int surface(Stack stack) {
        int well = 0;
        for (int x = 1; x < Board.COLUMNS; x++) {
            well = heights[x] <= heights[well] ? x : well;
        }
        int worth = 0;
        int previous = heights[well == 0 ? 1 : 0];
        for (int x = 0; x < Board.COLUMNS; x++) {
            if (x != well) {
                int step = Math.abs(heights[x] - previous);
                worth += STEP * step + STEP_SQUARED * step * step;
                previous = heights[x];
            }
        }
        int wellRows = rule.hasGoal() ? 0 : 4;
        for (int y = heights[well]; y < Math.min(heights[well] + wellRows, Board.ROWS); y++) {
            worth += READY_ROW * completes(stack, y, 1 << well);
        }
        return worth;
    }

    /** Looks for the shape of a T-spin double: a notch, three free cells above it, and a roof on one side. */
    private int bestSlot(Stack stack) {
        int best = 0;
        for (int left = 0; left < Board.COLUMNS - 2; left++) {
            int y = heights[left + 1];
            boolean open = Math.min(heights[left], heights[left + 2]) == y + 1 && y < Board.VISIBLE_ROWS;
            if (open
                    && (stack.row(y) >> left & 7) == 0b101
                    && (stack.row(y + 1) >> left & 7) == 0
                    && (stack.row(y + 2) >> left & 7) != 0) {
                int rows = completes(stack, y, 0b010 << left) + completes(stack, y + 1, 0b111 << left);
                best = Math.max(best, T_SLOT + T_SLOT_ROW * rows);
            }
        }
        return best;
    }

    private static int completes(Stack stack, int y, int cells) {
        return (stack.row(y) | cells) == Stack.FULL_ROW ? 1 : 0;
    }
}
