package dev.evenstep;

/** Takes one seat's input for one tick. It is valid for one call of {@link Controls#read} only. */
public interface InputWriter {
    /** What the match was started from. */
    Setup setup();

    /** The seat in the match. */
    int seat();

    /** Which of this member's seats it is, from 0. */
    int localSeat();

    /** The tick that the input is for. */
    int tick();

    /** How many ticks the game will step, on input that was given earlier, before this input applies. */
    int delay();

    /** How many more bytes fit. Keep actions that do not fit for the next tick. */
    int remaining();

    /** Appends the low 8 bits of {@code value}; throws {@link IllegalStateException} if the input is full. */
    void putByte(int value);

    /** As {@link Netplay#command}, for this seat. It is how a bot gives commands. */
    default void command(Bytes command) {
        throw new UnsupportedOperationException("These controls cannot give commands.");
    }

    /** Appends a byte for each eight of these or part of eight, the first in the lowest bit. It suits buttons: see {@link Input#getBits}. */
    default void putBits(boolean... bits) {
        for (int first = 0; first < bits.length; first += Byte.SIZE) {
            int packed = 0;
            for (int bit = 0; bit < Math.min(Byte.SIZE, bits.length - first); bit++) {
                packed |= (bits[first + bit] ? 1 : 0) << bit;
            }
            putByte(packed);
        }
    }

    /** Appends the low two bytes, big-endian. */
    default void putShort(int value) {
        putByte(value >> 8);
        putByte(value);
    }

    /** Appends four bytes, big-endian. */
    default void putInt(int value) {
        putShort(value >> 16);
        putShort(value);
    }
}
