package dev.evenstep;

/**
 * The shape of one seat's input for one tick, which decides how missing input is predicted.
 *
 * @param bytes the exact size of held input, or the most bytes of actions
 */
public record InputFormat(Kind kind, int bytes) {
    /** The most for one seat and tick. */
    public static final int MAX_BYTES = 64;

    /** Whether input describes a state or lists events. */
    public enum Kind {
        /** See {@link InputFormat#held}. */
        HELD,
        /** See {@link InputFormat#actions}. */
        ACTIONS,
        /** See {@link InputFormat#withLag}. */
        HELD_WITH_LAG
    }

    /** Throws an {@link IllegalArgumentException} unless there are 1 to 64 bytes. */
    public InputFormat {
        Limits.check("Input size in bytes", bytes, 1, MAX_BYTES);
    }

    /** The state of buttons or sticks. It is predicted to repeat, and all zeros is neutral. */
    public static InputFormat held(int bytes) {
        return new InputFormat(Kind.HELD, bytes);
    }

    /**
     * A list of things done, such as "drop the piece". It is predicted to be empty. Late lists are joined end to end,
     * so each action must show its own length.
     */
    public static InputFormat actions(int maxBytes) {
        return new InputFormat(Kind.ACTIONS, maxBytes);
    }

    /** Held input to which the engine adds a byte for {@link Tick#lag}. */
    public InputFormat withLag() {
        if (!isHeld()) {
            throw new IllegalArgumentException("Only held input can carry its player's lag.");
        }
        return new InputFormat(Kind.HELD_WITH_LAG, bytes);
    }

    /** Whether it is the state of buttons or sticks, and no list of actions. */
    public boolean isHeld() {
        return kind != Kind.ACTIONS;
    }

    /** Whether it is {@link #withLag}. */
    public boolean hasLag() {
        return kind == Kind.HELD_WITH_LAG;
    }
}
