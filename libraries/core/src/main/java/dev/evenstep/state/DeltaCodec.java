package dev.evenstep.state;

import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.ByteWriter;
import dev.evenstep.protocol.MalformedException;
import java.util.Arrays;

/**
 * Codes bytes as their differences from a baseline, in a tree of masks. A mask has a bit for each eighth of its range,
 * set if anything in that eighth differs. It is followed by those eighths: as masks again, or at the bottom as new bytes.
 * A baseline that is too short counts as padded with zeros.
 */
public final class DeltaCodec {
    private DeltaCodec() {}

    public static void write(ByteWriter out, byte[] baseline, byte[] bytes) {
        byte[] padded = baseline.length < bytes.length ? Arrays.copyOf(baseline, bytes.length) : baseline;
        write(out, padded, bytes, 0, topStride(bytes.length));
    }

    private static void write(ByteWriter out, byte[] baseline, byte[] bytes, int start, int stride) {
        int maskAt = out.size();
        int mask = 0;
        out.u8(0);
        for (int bit = 0, from = start; bit < Byte.SIZE && from < bytes.length; bit++, from += stride) {
            int to = Math.min(bytes.length, from + stride);
            if (stride == 1 && baseline[from] != bytes[from]) {
                mask |= 1 << bit;
                out.u8(bytes[from]);
            } else if (stride > 1 && !Arrays.equals(baseline, from, to, bytes, from, to)) {
                mask |= 1 << bit;
                write(out, baseline, bytes, from, stride / Byte.SIZE);
            }
        }
        out.array()[maskAt] = (byte) mask;
    }

    public static byte[] read(ByteReader in, byte[] baseline, int length) throws MalformedException {
        return apply(in, Arrays.copyOf(baseline, length));
    }

    /** Turns a baseline of the right length into the version itself. */
    public static byte[] apply(ByteReader in, byte[] bytes) throws MalformedException {
        read(in, bytes, 0, topStride(bytes.length));
        return bytes;
    }

    private static void read(ByteReader in, byte[] bytes, int start, int stride) throws MalformedException {
        for (int mask = in.u8(); mask != 0; mask &= mask - 1) {
            int from = start + stride * Integer.numberOfTrailingZeros(mask);
            if (from >= bytes.length) {
                throw new MalformedException("a change beyond the end of a part");
            } else if (stride == 1) {
                bytes[from] = (byte) in.u8();
            } else {
                read(in, bytes, from, stride / Byte.SIZE);
            }
        }
    }

    private static int topStride(int length) {
        int stride = 1;
        while (stride * Byte.SIZE < length) {
            stride *= Byte.SIZE;
        }
        return stride;
    }
}
