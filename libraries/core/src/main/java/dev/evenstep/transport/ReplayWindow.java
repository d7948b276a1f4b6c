package dev.evenstep.transport;

/** Remembers which of the last 64 packet numbers have been seen. Anything older counts as seen. */
final class ReplayWindow {
    private static final double FIRST_GUESS = 0.02;
    private static final int GUESS_WEIGHT = 32;
    private static final int MEMORY = 512;
    private static final int OUTAGE = 3;

    private long newest = -1;
    private long seen = -1;
    private double usuallyMissing = FIRST_GUESS;
    private double usuallyOvertaken;
    private long outageAt = -MEMORY;
    private long excusedUntil = Long.MIN_VALUE;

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
        usuallyOvertaken += isFresh(number) ? ((number < newest ? 1 : 0) - usuallyOvertaken) / MEMORY : 0;
        if (number > newest) {
            if (number - newest > OUTAGE) {
                if (number - outageAt > MEMORY) {
                    excuse(number);
                }
                outageAt = number;
            }
            // A packet is judged some way back, so that one that was overtaken does not count as lost.
            for (long age = 0; number > excusedUntil && age < Math.min(number - newest, Byte.SIZE); age++) {
                usuallyMissing += ((~seen >> (2 * Byte.SIZE - age) & 1) - usuallyMissing)
                        / Math.min(MEMORY, GUESS_WEIGHT + newest);
            }
            seen = number - newest < Long.SIZE ? seen << (number - newest) : 0;
            newest = number;
        }
        seen |= 1L << (newest - number);
    }

    /**
     * Leaves the losses around this packet out of the long run. A lone outage or a full queue says nothing of the link, and
     * if all of a server's members then sent more, they would keep it overloaded.
     */
    void excuse(long number) {
        excusedUntil = Math.max(excusedUntil, number + Long.SIZE);
    }

    double usuallyOvertaken() {
        return usuallyOvertaken;
    }

    double usuallyMissing() {
        return usuallyMissing;
    }

    /** The share of the numbers in the window that have not been marked. */
    double missing() {
        return (double) Long.bitCount(~seen) / Long.SIZE;
    }
}
