package dev.evenstep.lobby;

import dev.evenstep.Refusal;

/** One party's part of a host's memory budget: a member's, or a room's own. A driver supplies it. */
@FunctionalInterface
public interface MemoryAccount {
    MemoryAccount UNLIMITED = (bytes, use) -> true;

    Refusal EXHAUSTED = new Refusal(
            Refusal.Reason.SERVER_FULL,
            "The server or host has no memory to spare, or none for your address. Try again later.");

    /** What memory is wanted for. Each use may fill more of the budget than the one before, so that it is refused later. */
    enum Use {
        /** A new room, a newcomer, or setup bytes. */
        ADMISSION,
        /** What a running match needs beyond that, such as a snapshot or a member's backlog. */
        MATCH,
        /** A connection, without which no member could come back. */
        CONNECTION
    }

    /**
     * Records that this party now makes the host hold {@code bytes} in all. Returns false if that is a rise which the budget
     * does not allow for this use. The caller must then let go of it, and record the lower figure.
     */
    boolean hold(long bytes, Use use);

    /** The heap that an array of this size takes. In a small heap, G1 gives an array of over half a MiB whole regions of a MiB. */
    static long footprint(long size) {
        int region = 1 << 20;
        return size > region / 2 ? (size / region + 1) * region : size;
    }

    /** What {@code bytes} has over an allowance, rounded up to 16 KiB so that it seldom changes. */
    static long beyond(int allowance, long bytes) {
        int step = 16 << 10;
        return (Math.max(0, bytes - allowance) + step - 1) / step * step;
    }
}
