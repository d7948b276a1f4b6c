package dev.evenstep;

/**
 * Something that a tick did which the world outside the game should hear of. See {@link Events#cue} and
 * {@link Events#confirmed}.
 */
public record Effect(int tick, int kind, int seat, long value) {
    /** The seat of an effect that concerns none. */
    public static final int NO_SEAT = -1;
}
