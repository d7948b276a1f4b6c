package dev.evenstep;

/** Reads one seat's input for one tick. Reading past the end gives zeros, so no input can make a game throw here. */
public interface Input {
    /** Whether any of this tick's input is still unread. */
    boolean hasMore();

    /** The next byte. */
    byte getByte();

    /** The next two bytes, big-endian. */
    default short getShort() {
        return (short) ((getByte() << 8) | (getByte() & 0xff));
    }

    /** The next four bytes, big-endian. */
    default int getInt() {
        return (getShort() << 16) | (getShort() & 0xffff);
    }
}
