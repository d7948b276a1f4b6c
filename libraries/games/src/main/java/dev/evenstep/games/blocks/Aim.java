package dev.evenstep.games.blocks;

import dev.evenstep.InputWriter;
import dev.evenstep.Limits;
import org.jspecify.annotations.Nullable;

/**
 * How a seat's target is chosen in the royale. In input an aim is one byte, 16 to 19 in this order, and so is a pick
 * by hand: 128 plus the seat. Other rules ignore both.
 */
public enum Aim {
    /** Anyone, and someone new after each attack. Every seat starts with this. */
    RANDOM,
    /** Whoever has the most {@link Contender#danger}. */
    KNOCKOUTS,
    /** One of those who target this seat, or anyone while nobody does. */
    ATTACKERS,
    /** Whoever has the most {@link Contender#points}. */
    BADGES;

    static final Aim[] ALL = values();

    private static final int FIRST_CODE = 16;
    private static final int PICK = 128;

    /** Appends this aim; {@code input} must have room for a byte. */
    @SuppressWarnings("EnumOrdinal") // The order is the input format, as documented above.
    public void write(InputWriter input) {
        input.putByte(FIRST_CODE + ordinal());
    }

    /** Appends a pick by hand. It holds until that seat is out or an aim is given, and does nothing for a seat that is. */
    public static void pick(int seat, InputWriter input) {
        input.putByte(PICK + Limits.check("The target", seat, 0, Limits.SEATS - 1));
    }

    static @Nullable Aim decode(byte code) {
        return code >= FIRST_CODE && code < FIRST_CODE + ALL.length ? ALL[code - FIRST_CODE] : null;
    }

    /** Gives a negative number for a byte that is no pick. */
    static int decodePick(byte code) {
        return Byte.toUnsignedInt(code) - PICK;
    }
}
