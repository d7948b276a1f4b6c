package dev.evenstep.games;

import java.util.stream.IntStream;

/** The least, the median and the greatest of some measurements. */
public record Spread(int least, int median, int greatest) {
    public static Spread of(IntStream values) {
        int[] sorted = values.sorted().toArray();
        return new Spread(sorted[0], sorted[sorted.length / 2], sorted[sorted.length - 1]);
    }

    @Override
    public String toString() {
        return least + " / " + median + " / " + greatest;
    }
}
