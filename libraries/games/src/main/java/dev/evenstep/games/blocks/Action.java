package dev.evenstep.games.blocks;

import dev.evenstep.InputWriter;
import org.jspecify.annotations.Nullable;

/** One thing that a player does to the falling piece. In input it is one byte: 1 to 7, in this order. */
public enum Action {
    LEFT,
    RIGHT,
    /** Down by one cell. */
    SOFT_DROP,
    HARD_DROP,
    CW,
    CCW,
    HOLD;

    /** The most actions in one seat's input for one tick. */
    static final int PER_TICK = 16;

    private static final Action[] ALL = values();

    /** Appends this action; {@code input} must have room for a byte. */
    @SuppressWarnings("EnumOrdinal") // The order is the input format, as documented above.
    public void write(InputWriter input) {
        input.putByte(ordinal() + 1);
    }

    static @Nullable Action decode(byte code) {
        return code >= 1 && code <= ALL.length ? ALL[code - 1] : null;
    }
}
