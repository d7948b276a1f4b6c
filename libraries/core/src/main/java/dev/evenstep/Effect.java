package dev.evenstep;

/**
 * Something that a tick did which the world outside the game should hear of. See {@link Events#cue} and {@link Events#confirmed}.
 *
 * @param value with {@code kind} and {@code seat}, the key by which the effect is known again after a rollback
 * @param payload what may differ after a rollback without making it another effect, such as a position; often empty
 */
public record Effect(int tick, int kind, int seat, long value, Bytes payload) {
    /** The seat of an effect that concerns none. */
    public static final int NO_SEAT = -1;

    /** An effect without a payload. */
    public Effect(int tick, int kind, int seat, long value) {
        this(tick, kind, seat, value, Bytes.EMPTY);
    }
}
