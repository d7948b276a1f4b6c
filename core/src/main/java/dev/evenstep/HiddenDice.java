package dev.evenstep;

import java.nio.ByteBuffer;
import java.security.DigestException;
import java.security.MessageDigest;

/**
 * A generator for draws that players must not foresee. Each number is a SHA-256 of the seed, the stream and a count, so
 * no amount of output gives away another draw. Keep it out of every part.
 */
public final class HiddenDice implements State {
    private final MessageDigest sha256 = Bytes.newSha256();
    private final ByteBuffer block = ByteBuffer.allocate(sha256.getDigestLength());
    private long seed;
    private long stream;
    private long drawn;

    /** Generators of one {@code seed} and different {@code stream}s say nothing about each other. */
    public HiddenDice(long seed, long stream) {
        this.seed = seed;
        this.stream = stream;
    }

    /** Any 64 bits. */
    public long nextLong() {
        sha256.update(
                block.clear().putLong(seed).putLong(stream).putLong(drawn++).flip());
        try {
            sha256.digest(block.array(), 0, block.capacity());
        } catch (DigestException e) {
            throw new IllegalStateException("The block has room for a digest.", e);
        }
        return block.getLong(0);
    }

    /** A number from 0 to {@code bound - 1}. */
    public int nextInt(int bound) {
        Limits.check("The bound", bound, 1, Integer.MAX_VALUE);
        return (int) ((nextLong() >>> 1) % bound);
    }

    @Override
    public void fields(Fields f) {
        seed = f.int64("seed", seed);
        stream = f.int64("stream", stream);
        drawn = f.int64("drawn", drawn);
    }
}
