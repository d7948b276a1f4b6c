package dev.evenstep.input;

import dev.evenstep.Input;
import dev.evenstep.InputFormat;
import java.util.Arrays;
import java.util.HexFormat;

/** A reusable holder for one seat's input on one tick, or for the fact that the seat is away. */
public final class InputCell implements Input {
    static final int AWAY = -1;

    final byte[] bytes;
    final boolean held;
    int length;
    private int position;

    public InputCell(InputFormat format) {
        held = format.isHeld();
        bytes = new byte[format.bytes()];
        clear();
    }

    /** Becomes the neutral input of a present seat: zeros, or no action. */
    public void clear() {
        Arrays.fill(bytes, (byte) 0);
        length = held ? bytes.length : 0;
        position = 0;
    }

    public void markAway() {
        length = AWAY;
    }

    public boolean isAway() {
        return length == AWAY;
    }

    /** Becomes what is expected to follow it: held input repeats, actions do not, and an away seat stays away. */
    public void predictNext() {
        if (!held && !isAway()) {
            length = 0;
        }
    }

    /** How many more bytes {@link #put} takes. */
    public int room() {
        return bytes.length - position;
    }

    /** Writes the next byte of a cell that was cleared. */
    public void put(byte value) {
        if (room() == 0) {
            throw new IllegalStateException("The controls wrote more bytes in a tick than the " + bytes.length
                    + " that the game allows. Raise that with GameType.Builder.input.");
        }
        bytes[position++] = value;
        length = Math.max(length, position);
    }

    /** Adds later input: held input replaces this, and actions join it. Returns false if they do not fit. */
    public boolean absorb(InputCell later) {
        int start = held ? 0 : length;
        if (start + later.length > bytes.length) {
            return false;
        }
        System.arraycopy(later.bytes, 0, bytes, start, later.length);
        length = start + later.length;
        return true;
    }

    /** Moves back to the first byte, for reading. */
    public InputCell rewind() {
        position = 0;
        return this;
    }

    @Override
    public boolean hasMore() {
        return position < length;
    }

    @Override
    public byte getByte() {
        return hasMore() ? bytes[position++] : 0;
    }

    /** The bytes in hex, or {@code away}. */
    @Override
    public String toString() {
        return isAway() ? "away" : HexFormat.of().formatHex(bytes, 0, length);
    }
}
