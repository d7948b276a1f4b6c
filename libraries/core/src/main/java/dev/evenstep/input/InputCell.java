package dev.evenstep.input;

import dev.evenstep.Bytes;
import dev.evenstep.Input;
import dev.evenstep.InputFormat;
import dev.evenstep.internal.Hex;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.ByteWriter;
import dev.evenstep.protocol.MalformedException;
import java.util.Arrays;

/** A reusable holder for one seat's input on one tick, or for the fact that the seat is away. */
public final class InputCell implements Input {
    static final int AWAY = -1;

    /** The largest lag that a cell can state, in its units. */
    public static final int MAX_LAG = 255;

    public static final int LAG_UNITS_PER_SECOND = 480;

    private final byte[] bytes;
    private final boolean held;
    /** 1 if its last byte is the player's lag, which the game neither writes nor reads as input. Otherwise 0. */
    private final int lagBytes;

    private int length;
    private int position;

    public InputCell(InputFormat format) {
        held = format.isHeld();
        bytes = new byte[sizeOf(format)];
        lagBytes = bytes.length - format.bytes();
        clear();
    }

    static int sizeOf(InputFormat format) {
        return format.bytes() + (format.hasLag() ? 1 : 0);
    }

    public static double lagTicks(int units, int tickRate) {
        return (double) units * tickRate / LAG_UNITS_PER_SECOND;
    }

    /** In its units; 0 for a seat that is away, and in a format without one. */
    public int lag() {
        return lagBytes == 0 || isAway() ? 0 : Byte.toUnsignedInt(bytes[bytes.length - 1]);
    }

    /** It does nothing in a format without one. */
    public InputCell lag(int units) {
        if (lagBytes > 0) {
            bytes[bytes.length - 1] = (byte) Math.max(0, Math.min(units, MAX_LAG));
        }
        return this;
    }

    /** Whether both have the same input for the game, whatever their lags. */
    boolean hasSameInput(InputCell other) {
        int size = length - lagBytes;
        return length == other.length && Arrays.equals(bytes, 0, size, other.bytes, 0, size);
    }

    /** Whether both are away, or have the same bytes. */
    public boolean isSameAs(InputCell other) {
        return length == other.length && (isAway() || Arrays.equals(bytes, 0, length, other.bytes, 0, length));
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
        return bytes.length - lagBytes - position;
    }

    /** Writes the next byte of a cell that was cleared. */
    public void put(byte value) {
        if (room() == 0) {
            throw new IllegalStateException("The controls wrote more bytes in a tick than the "
                    + (bytes.length - lagBytes) + " that the game allows. Raise that with GameType.Builder.input.");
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

    /** Writes a present seat's input. Held input has a fixed length, so only actions say theirs. */
    void write(ByteWriter out) {
        (held ? out : out.varint(length)).raw(bytes, length);
    }

    void read(ByteReader in) throws MalformedException {
        length = held ? bytes.length : in.varint(bytes.length);
        in.raw(bytes, length);
    }

    /** Stores it at {@code at}: a byte for its length, and then its bytes. */
    void store(byte[] ring, int at) {
        ring[at] = (byte) length;
        copy(bytes, 0, ring, at + 1);
    }

    InputCell load(byte[] ring, int at) {
        length = ring[at];
        copy(ring, at + 1, bytes, 0);
        return rewind();
    }

    boolean isStoredAt(byte[] ring, int at) {
        boolean same = ring[at] == length;
        for (int i = 0; same && i < length; i++) {
            same = ring[at + 1 + i] == bytes[i];
        }
        return same;
    }

    /** Most cells are a byte or two, for which a loop is quicker than a call of {@code System.arraycopy}. */
    private void copy(byte[] from, int start, byte[] to, int at) {
        for (int i = 0; i < length; i++) {
            to[at + i] = from[start + i];
        }
    }

    /** Moves back to the first byte, for reading. */
    public InputCell rewind() {
        position = 0;
        return this;
    }

    @Override
    public boolean hasMore() {
        return position < length - lagBytes;
    }

    @Override
    public byte getByte() {
        return hasMore() ? bytes[position++] : 0;
    }

    /** A copy of a present seat's input. */
    public Bytes toBytes() {
        return Bytes.of(Arrays.copyOf(bytes, length));
    }

    /** The bytes in hex, or {@code away}. */
    @Override
    public String toString() {
        return isAway() ? "away" : Hex.of(bytes, length);
    }
}
