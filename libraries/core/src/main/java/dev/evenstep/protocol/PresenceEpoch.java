package dev.evenstep.protocol;

/**
 * A member's seats are present and away in turn, and its presence epoch numbers those periods: even while present, and odd
 * while away or without a seat. Input names its epoch, so nothing that was given before an absence counts after it.
 */
public final class PresenceEpoch {
    /** The epoch of a late joiner that has not heard from the room yet. It counts as away. */
    public static final int UNKNOWN = -1;

    public static final int FIRST_PRESENT = 0;
    public static final int FIRST_AWAY = 1;

    private PresenceEpoch() {}

    public static boolean isPresent(int epoch) {
        return epoch % 2 == 0;
    }

    /** The first later epoch in which the seats are away. */
    public static int nextAway(int epoch) {
        return epoch + (isPresent(epoch) ? 1 : 2);
    }

    /** The first later epoch in which the seats are present. */
    public static int nextPresent(int epoch) {
        return epoch + (isPresent(epoch) ? 2 : 1);
    }
}
