package dev.evenstep.testkit;

import static java.util.Objects.requireNonNull;

import dev.evenstep.GameType;
import dev.evenstep.Setup;
import dev.evenstep.log.Journal;
import dev.evenstep.log.Log;
import org.jspecify.annotations.Nullable;

/** What the room confirms, match by match, and the checks that follow from it. */
final class Truth implements Journal {
    /** The checks of one match. */
    record Checks(Reference reference, CellCheck cells) {}

    private final GameType<?> type;

    // A member may still be ending one match when the room begins the next, but only its own last one.
    private @Nullable Checks latest;

    Truth(GameType<?> type) {
        this.type = type;
    }

    /** The checks of the match that the room began last. */
    Checks latest() {
        return requireNonNull(latest);
    }

    @Override
    public void begin(Setup setup) {
        latest =
                new Checks(new Reference(type, setup), new CellCheck(type.info().input(), setup.rules()));
    }

    @Override
    public void row(int tick, Log log) {
        latest().cells().confirmed(tick, log);
        latest().reference().add(tick, log);
    }
}
