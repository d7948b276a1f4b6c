package dev.evenstep.games.blocks;

/** Says how many rows of garbage a clear is worth. */
final class Attack {
    private static final int ALL_CLEAR_ROWS = 10;
    private static final int[] B2B_THOUSANDTHS = {
        0, 1000, 1652, 2408, 2478, 2536, 2586, 2629, 3334, 3368, 3399, 3427, 3454, 3478, 3500, 3522, 3542, 3560, 3578,
        3595, 3611, 3626, 3641, 3655, 4335
    };

    private Attack() {}

    static boolean isDifficult(int lines, Spin spin) {
        return lines == 4 || (lines > 0 && spin != Spin.NONE);
    }

    /** {@code b2b} and {@code combo} are the counts before the lock. */
    static int rows(int lines, Spin spin, int b2b, int combo, boolean allClear) {
        if (lines == 0) {
            return 0;
        }
        int base = spin == Spin.FULL ? 2 * lines : lines == 4 ? 4 : lines - 1;
        int bonus = isDifficult(lines, spin) ? B2B_THOUSANDTHS[Math.min(b2b, B2B_THOUSANDTHS.length - 1)] : 0;
        int least = combo >= 16 ? 3 : combo >= 6 ? 2 : combo >= 2 ? 1 : 0;
        return Math.max(least, (1000 * base + bonus) * (4 + combo) / 4000) + (allClear ? ALL_CLEAR_ROWS : 0);
    }
}
