package dev.evenstep.testkit;

import dev.evenstep.Dice;

/** How a link treats packets. */
public interface Conditions {
    /** The delay of a packet that never arrives. */
    long LOST = -1;

    /** One direction of a link. */
    @FunctionalInterface
    interface Channel {
        /** How long a packet sent at {@code nowNanos} takes, or {@link #LOST}. */
        long delayNanos(long nowNanos);
    }

    /** One direction of one link, which draws all its chance from {@code dice}. */
    Channel open(Dice dice);

    /** The share of datagrams that arrive twice. */
    default double duplicates() {
        return 0;
    }
}
