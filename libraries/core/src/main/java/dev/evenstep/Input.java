package dev.evenstep;

/** Reads one seat's input for one tick. Reading past the end gives zeros, so no input can make a game throw here. */
public interface Input {
    /** Whether any of this tick's input is still unread. */
    boolean hasMore();

    /** The next byte. */
    byte getByte();

    /** What {@link InputWriter#putBits} was given, if that was {@code count} bits. */
    default boolean[] getBits(int count) {
        var bits = new boolean[count];
        int packed = 0;
        for (int bit = 0; bit < count; bit++) {
            packed = bit % Byte.SIZE == 0 ? getByte() : packed >> 1;
            bits[bit] = (packed & 1) != 0;
        }
        return bits;
    }

    /** The next two bytes, big-endian. */
    default short getShort() {
        return (short) ((getByte() << 8) | (getByte() & 0xff));
    }

    /** The next four bytes, big-endian. */
    default int getInt() {
        return (getShort() << 16) | (getShort() & 0xffff);
    }
}
