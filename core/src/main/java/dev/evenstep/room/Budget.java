package dev.evenstep.room;

import dev.evenstep.wire.Nanos;

/** A token bucket: it allows a burst, then a steady rate. */
public final class Budget {
    private double spent;
    private long at;

    /** The burst and the rate are arguments, so that they may change. */
    public boolean take(int amount, double burst, double perSecond, long now) {
        spent = Math.max(0, spent - perSecond * (now - at) / Nanos.SECOND);
        at = now;
        if (spent + amount > burst) {
            return false;
        }
        spent += amount;
        return true;
    }
}
