package dev.evenstep.examples.chip8;

import dev.evenstep.Fields;
import dev.evenstep.State;
import java.util.Arrays;

/** The 64 by 32 pixels, as the program draws them and as the last whole video frame showed them. */
final class Display implements State {
    static final int WIDTH = 64;
    static final int HEIGHT = 32;

    private final long[] drawn = new long[HEIGHT];
    private final long[] shown = new long[HEIGHT];

    void clear() {
        Arrays.fill(drawn, 0);
    }

    /** Flips eight pixels, clipped at the edges, and returns whether that put out any. */
    boolean flip(int x, int y, int pixels) {
        if (y >= HEIGHT) {
            return false;
        }
        long mask = ((long) pixels << (WIDTH - 8)) >>> x;
        boolean collides = (drawn[y] & mask) != 0;
        drawn[y] ^= mask;
        return collides;
    }

    void show() {
        System.arraycopy(drawn, 0, shown, 0, HEIGHT);
    }

    boolean isLit(int x, int y) {
        return (shown[y] << x) < 0;
    }

    @Override
    public void fields(Fields f) {
        f.longs("drawn", drawn);
        f.longs("shown", shown);
    }
}
