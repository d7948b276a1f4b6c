package dev.evenstep;

import dev.evenstep.internal.Sha256;
import java.nio.ByteBuffer;

/**
 * A generator for draws that players must not foresee. Each number is a SHA-256 of the seed, the stream and a count, so
 * no amount of output gives away another draw. Keep it out of every part.
 */
public final class HiddenDice implements State {
    private final Sha256 sha256 = new Sha256();
    private final ByteBuffer message = ByteBuffer.allocate(3 * Long.BYTES);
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
        message.clear().putLong(seed).putLong(stream).putLong(drawn++);
        return sha256.update(message.array()).finish().getLong(0);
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
