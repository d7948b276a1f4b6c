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
        ACTIONS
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

    /** Whether its kind is {@link Kind#HELD}. */
    public boolean isHeld() {
        return kind == Kind.HELD;
    }
}
