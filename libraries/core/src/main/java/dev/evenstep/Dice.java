package dev.evenstep;

/** A SplitMix64 generator that can be part of a game's state. Its output gives away its seed, so it hides nothing. */
public final class Dice implements State {
    private long state;

    /** The same seed gives the same numbers on every machine. */
    public Dice(long seed) {
        state = seed;
    }

    /** Starts again, as if made with {@code seed}. */
    public void reseed(long seed) {
        state = seed;
    }

    /** Any 64 bits. */
    public long nextLong() {
        state += 0x9e3779b97f4a7c15L;
        return mix(state);
    }

    /** A number from 0 to {@code bound - 1}. */
    public int nextInt(int bound) {
        Limits.check("The bound", bound, 1, Integer.MAX_VALUE);
        return (int) ((nextLong() >>> 1) % bound);
    }

    /** A number that is at least 0 and less than 1. */
    public double nextDouble() {
        return (nextLong() >>> 11) * 0x1p-53;
    }

    /** Scrambles {@code value}, one to one. Use it to derive unrelated seeds from related numbers. */
    public static long mix(long value) {
        long z = (value ^ (value >>> 30)) * 0xbf58476d1ce4e5b9L;
        z = (z ^ (z >>> 27)) * 0x94d049bb133111ebL;
        return z ^ (z >>> 31);
    }

    @Override
    public void fields(Fields f) {
        state = f.int64("state", state);
    }
}
