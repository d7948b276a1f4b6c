package dev.evenstep.games.blocks;

/**
 * What one lock achieved: the value of a {@link Blocks#CLEAR} effect.
 *
 * @param lines 0 only for a spin that cleared nothing
 * @param b2b how many difficult clears came in a row before this one
 * @param combo how many clears came in a row before this one
 */
public record Clear(int lines, Spin spin, int b2b, int combo, boolean allClear) {
    private static final int MAX_COUNT = 0xffffff;

    public static Clear unpack(long value) {
        return new Clear(
                (int) value & 7,
                Spin.ALL[(int) value >> 3 & 3],
                (int) (value >> 8) & MAX_COUNT,
                (int) (value >> 32) & MAX_COUNT,
                (value >> 5 & 1) != 0);
    }

    static long pack(int lines, Spin spin, int b2b, int combo, boolean allClear) {
        long counts = (long) Math.min(combo, MAX_COUNT) << 32 | (long) Math.min(b2b, MAX_COUNT) << 8;
        return counts | (allClear ? 1 << 5 : 0) | spin.index() << 3 | lines;
    }

    /** Whether this clear earned the back-to-back bonus. */
    public boolean isBackToBack() {
        return b2b > 0 && Attack.isDifficult(lines, spin);
    }
}
