package dev.evenstep.room;

import dev.evenstep.wire.Nanos;

/** A token bucket: it allows a burst, then a steady rate. */
final class Budget {
    private final double burst;
    private final double perSecond;
    private double left;
    private long filledAt;

    Budget(double burst, double perSecond) {
        this.burst = burst;
        this.perSecond = perSecond;
        left = burst;
    }

    boolean take(int amount, long now) {
        left = Math.min(burst, left + perSecond * (now - filledAt) / Nanos.SECOND);
        filledAt = now;
        if (left < amount) {
            return false;
        }
        left -= amount;
        return true;
    }
}
