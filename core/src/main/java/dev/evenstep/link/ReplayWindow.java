package dev.evenstep.link;

/** Remembers which of the last 64 packet numbers have been seen. Anything older counts as seen. */
final class ReplayWindow {
    private long newest = -1;
    private long seen = -1;

    long newest() {
        return newest;
    }

    boolean isFresh(long number) {
        long age = newest - number;
        return age < 0 || (age < Long.SIZE && (seen >> age & 1) == 0);
    }

    boolean covers(long number) {
        return newest - number < Long.SIZE;
    }

    /** Call this only for a packet that has authenticated. */
    void mark(long number) {
        if (number > newest) {
            seen = number - newest < Long.SIZE ? seen << (number - newest) : 0;
            newest = number;
        }
        seen |= 1L << (newest - number);
    }

    /** The share of the numbers in the window that have not been marked. */
    double missing() {
        return (double) Long.bitCount(~seen) / Long.SIZE;
    }
}
