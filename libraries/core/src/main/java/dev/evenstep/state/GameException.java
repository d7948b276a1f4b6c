package dev.evenstep.state;

import static java.util.Objects.requireNonNull;

/** A fault of the game and not of the engine: its code threw the cause, or broke a rule that the cause names. */
public final class GameException extends RuntimeException {
    public GameException(Throwable cause) {
        super(unwrap(cause));
    }

    /** What the game itself threw, if {@code caught} carries that; otherwise {@code caught}. */
    public static Throwable unwrap(Throwable caught) {
        return caught instanceof GameException ? requireNonNull(caught.getCause()) : caught;
    }

    /** Throws what the game threw, unless that is a checked exception. Use it as {@code throw e.rethrowCause()}. */
    public RuntimeException rethrowCause() {
        if (getCause() instanceof Error error) {
            throw error;
        }
        throw getCause() instanceof RuntimeException unchecked ? unchecked : this;
    }
}
