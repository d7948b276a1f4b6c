package dev.evenstep.replay;

import dev.evenstep.state.GameException;
import dev.evenstep.state.GameFailureFormatter;
import java.io.IOException;

/** A file that cannot be used as a replay. The message is a predicate, to follow the file's name. */
public final class BadReplayException extends IOException {
    public BadReplayException(String predicate) {
        super(predicate);
    }

    /** The game threw while it was being made, or given one of the replay's states. */
    public BadReplayException(GameException failure) {
        super(
                "holds a setup or a state that the game cannot load: " + GameFailureFormatter.describe(failure),
                failure.getCause());
    }
}
