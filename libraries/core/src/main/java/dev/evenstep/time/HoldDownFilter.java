package dev.evenstep.time;

/**
 * Follows a need that may waver, such as an input delay. It rises at once, and falls only once less has been enough for a while. If it has to
 * rise again soon after a fall, it waits much longer before the next. Each change costs a control message, and an overloaded server, on which every
 * member's need wavers, would be kept overloaded by those.
 */
public final class HoldDownFilter {
    private static final long FIRST_HOLD = 2 * Nanos.SECOND;
    private static final long HOLD_AFTER_FLAPPING = 15 * Nanos.SECOND;

    private int level;
    private long neededAt;
    private long holdNanos = FIRST_HOLD;
    private long fellAt = -HOLD_AFTER_FLAPPING;

    public int level() {
        return level;
    }

    public void follow(int need, long now) {
        if (need > level && now - fellAt < HOLD_AFTER_FLAPPING) {
            holdNanos = HOLD_AFTER_FLAPPING;
        }
        if (need >= level) {
            set(need, now);
        } else if (now - neededAt > holdNanos) {
            fellAt = now;
            holdNanos = FIRST_HOLD;
            set(need, now);
        }
    }

    /** Takes that level at once, even if it is lower. */
    public void set(int level, long now) {
        this.level = level;
        neededAt = now;
    }
}
