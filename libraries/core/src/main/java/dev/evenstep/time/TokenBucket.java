package dev.evenstep.time;

/** A token bucket: it allows a burst, then a steady rate. */
public final class TokenBucket {
    private double spent;
    private long at;

    /** The burst and the rate are arguments, so that they may change. */
    public boolean tryConsume(int amount, double burst, double perSecond, long now) {
        spent = Math.max(0, spent - perSecond * (now - at) / Nanos.SECOND);
        at = now;
        if (spent + amount > burst) {
            return false;
        }
        spent += amount;
        return true;
    }
}
