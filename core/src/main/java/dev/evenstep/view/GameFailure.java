package dev.evenstep.view;

import dev.evenstep.Text;

/** Carries whatever a game's {@code step} threw. */
public final class GameFailure extends RuntimeException {
    GameFailure(Throwable cause) {
        super(cause);
    }

    /** One line about what the game's code threw, in {@code step} or anywhere else. */
    public static String describe(Throwable thrown) {
        return Text.clean(String.valueOf(thrown instanceof GameFailure ? thrown.getCause() : thrown), 200);
    }
}
