package dev.evenstep.games.blocks;

/**
 * How a seat left the royale: the value of a {@link Blocks#KNOCKOUT} effect.
 *
 * @param by the seat that got the credit, or {@link Royale#NOBODY}
 */
public record Knockout(int place, int by) {
    public static Knockout unpack(long value) {
        return new Knockout((int) value & 127, (int) (value >> 7) - 1);
    }

    long pack() {
        return (by + 1L) << 7 | place;
    }
}
