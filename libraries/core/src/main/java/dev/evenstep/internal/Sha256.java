package dev.evenstep.internal;

import java.nio.ByteBuffer;
import java.util.stream.IntStream;

/**
 * SHA-256, as FIPS 180-4 defines it. TeaVM has no {@code MessageDigest}, and cannot compile Bouncy Castle's. It allocates nothing
 * after its construction.
 */
public final class Sha256 {
    public static final int BLOCK_BYTES = 64;

    private static final int[] PRIMES = IntStream.rangeClosed(2, 311)
            .filter(n -> IntStream.range(2, n).allMatch(divisor -> n % divisor != 0))
            .toArray();

    // The first 32 bits after the point of the primes' square roots and cube roots. A double has 17 bits more than are
    // needed.
    private static final int[] INITIAL_STATE =
            IntStream.of(PRIMES).limit(8).map(p -> fractionBits(Math.sqrt(p))).toArray();
    private static final int[] ROUND_CONSTANTS =
            IntStream.of(PRIMES).map(p -> fractionBits(Math.cbrt(p))).toArray();

    private final int[] state = INITIAL_STATE.clone();
    private final int[] schedule = new int[ROUND_CONSTANTS.length];
    private final ByteBuffer block = ByteBuffer.allocate(BLOCK_BYTES);
    private final ByteBuffer digest = ByteBuffer.allocate(BLOCK_BYTES / 2);
    private long totalBytes;

    private static int fractionBits(double root) {
        return (int) (long) (root * 0x1p32);
    }

    public Sha256 update(byte[] bytes) {
        totalBytes += bytes.length;
        for (int from = 0; from < bytes.length; ) {
            int length = Math.min(block.remaining(), bytes.length - from);
            block.put(bytes, from, length);
            from += length;
            compressIfFull();
        }
        return this;
    }

    /** Returns the digest, in a buffer that is valid until the next, and starts again. */
    public ByteBuffer finish() {
        block.put((byte) 0x80);
        while (block.remaining() != Long.BYTES) {
            compressIfFull();
            block.put((byte) 0);
        }
        block.putLong(totalBytes * Byte.SIZE);
        compressIfFull();
        for (int i = 0; i < state.length; i++) {
            digest.putInt(i * Integer.BYTES, state[i]);
            state[i] = INITIAL_STATE[i];
        }
        totalBytes = 0;
        return digest;
    }

    private void compressIfFull() {
        if (block.hasRemaining()) {
            return;
        }
        int[] w = schedule;
        for (int t = 0; t < w.length; t++) {
            w[t] = t < 16
                    ? block.getInt(t * Integer.BYTES)
                    : smallSigma(w[t - 2], 17, 19, 10) + w[t - 7] + smallSigma(w[t - 15], 7, 18, 3) + w[t - 16];
        }
        int a = state[0], b = state[1], c = state[2], d = state[3];
        int e = state[4], f = state[5], g = state[6], h = state[7];
        for (int t = 0; t < w.length; t++) {
            int t1 = h + bigSigma(e, 6, 11, 25) + ((e & f) ^ (~e & g)) + ROUND_CONSTANTS[t] + w[t];
            int t2 = bigSigma(a, 2, 13, 22) + ((a & b) ^ (a & c) ^ (b & c));
            h = g;
            g = f;
            f = e;
            e = d + t1;
            d = c;
            c = b;
            b = a;
            a = t1 + t2;
        }
        state[0] += a;
        state[1] += b;
        state[2] += c;
        state[3] += d;
        state[4] += e;
        state[5] += f;
        state[6] += g;
        state[7] += h;
        block.clear();
    }

    private static int smallSigma(int x, int first, int second, int shift) {
        return Integer.rotateRight(x, first) ^ Integer.rotateRight(x, second) ^ (x >>> shift);
    }

    private static int bigSigma(int x, int first, int second, int third) {
        return Integer.rotateRight(x, first) ^ Integer.rotateRight(x, second) ^ Integer.rotateRight(x, third);
    }
}
