package dev.evenstep;

/** Reads one seat's input for one tick. Reading past the end gives zeros, so no input can make a game throw here. */
public interface Input {
    boolean hasMore();

    byte getByte();

    default short getShort() {
        return (short) ((getByte() << 8) | (getByte() & 0xff));
    }

    default int getInt() {
        return (getShort() << 16) | (getShort() & 0xffff);
    }
}
