package dev.evenstep.games.blocks;

/** An attack in the royale, as its target hears of it: the value of a {@link Blocks#HIT} effect. */
public record Hit(int from, int rows) {
    public static Hit unpack(long value) {
        return new Hit((int) value & 127, (int) (value >> 7));
    }

    static long pack(int from, int rows) {
        return (long) rows << 7 | from;
    }
}
