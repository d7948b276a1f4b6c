package dev.evenstep.state;

import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.ByteWriter;
import dev.evenstep.protocol.MalformedException;
import java.nio.ByteBuffer;

/**
 * Codes 32-bit words as their differences from a baseline, bit by bit, with the lowest bit of a byte first. It needs no layout, so a room
 * that lacks the game can code its entities. A baseline that is too short counts as padded with zeros.
 *
 * <pre>
 * word   = | 0 |   or   | 1 | length | the zigzag difference, without its highest set bit |
 * length = | 0 to 14, in 4 bits |   or   | 15, in 4 bits | 15 to 31, in 5 bits |
 * </pre>
 */
public final class WordDeltaCodec {
    private static final int SHORT_LENGTH_BITS = 4;
    private static final int LONG_LENGTH_BITS = 5;

    /** The short length that says that a long one follows. */
    private static final int ESCAPE = (1 << SHORT_LENGTH_BITS) - 1;

    private WordDeltaCodec() {}

    public static void write(ByteWriter out, byte[] baseline, byte[] bytes) {
        long pending = 0;
        int pendingBits = 0;
        for (int word = 0; word < bytes.length / Integer.BYTES; word++) {
            long difference = zigzagDifference(baseline, bytes, word);
            if (difference != 0) {
                int length = lengthOf(difference);
                long lengthCode = length < ESCAPE ? length : length << SHORT_LENGTH_BITS | ESCAPE;
                pending |= (((difference ^ 1L << length) << lengthBits(length) | lengthCode) << 1 | 1) << pendingBits;
            }
            for (pendingBits += bits(difference); pendingBits >= Byte.SIZE; pendingBits -= Byte.SIZE) {
                out.u8((int) pending & 0xff);
                pending >>>= Byte.SIZE;
            }
        }
        if (pendingBits > 0) {
            out.u8((int) pending);
        }
    }

    /** How many bits {@link #write} takes for one word. */
    public static int bits(byte[] baseline, byte[] bytes, int word) {
        return bits(zigzagDifference(baseline, bytes, word));
    }

    private static int bits(long difference) {
        return difference == 0 ? 1 : 1 + lengthBits(lengthOf(difference)) + lengthOf(difference);
    }

    private static int lengthBits(int length) {
        return length < ESCAPE ? SHORT_LENGTH_BITS : SHORT_LENGTH_BITS + LONG_LENGTH_BITS;
    }

    private static int lengthOf(long difference) {
        return Long.SIZE - 1 - Long.numberOfLeadingZeros(difference);
    }

    private static long zigzagDifference(byte[] baseline, byte[] bytes, int word) {
        int difference = wordAt(bytes, word) - wordAt(baseline, word);
        return Integer.toUnsignedLong(difference << 1 ^ difference >> (Integer.SIZE - 1));
    }

    private static int wordAt(byte[] bytes, int word) {
        int at = Integer.BYTES * word;
        return at < bytes.length
                ? bytes[at] << 24 | (bytes[at + 1] & 0xff) << 16 | (bytes[at + 2] & 0xff) << 8 | (bytes[at + 3] & 0xff)
                : 0;
    }

    /** Turns a baseline of the right length into the version itself. */
    public static byte[] apply(ByteReader in, byte[] bytes) throws MalformedException {
        var bits = new BitReader(in);
        ByteBuffer words = ByteBuffer.wrap(bytes);
        for (int at = 0; at < bytes.length; at += Integer.BYTES) {
            if (bits.read(1) != 0) {
                int shortLength = bits.read(SHORT_LENGTH_BITS);
                int length = shortLength < ESCAPE ? shortLength : bits.read(LONG_LENGTH_BITS);
                int zigzag = 1 << length | bits.read(length);
                words.putInt(at, words.getInt(at) + (zigzag >>> 1 ^ -(zigzag & 1)));
            }
        }
        return bytes;
    }

    private static final class BitReader {
        private final ByteReader in;
        private long pending;
        private int pendingBits;

        BitReader(ByteReader in) {
            this.in = in;
        }

        int read(int count) throws MalformedException {
            for (; pendingBits < count; pendingBits += Byte.SIZE) {
                pending |= (long) in.u8() << pendingBits;
            }
            int value = (int) (pending & ((1L << count) - 1));
            pending >>>= count;
            pendingBits -= count;
            return value;
        }
    }
}
