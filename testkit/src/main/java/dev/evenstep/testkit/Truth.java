package dev.evenstep.testkit;

import dev.evenstep.GameType;
import dev.evenstep.Setup;
import dev.evenstep.log.Journal;
import dev.evenstep.log.Log;
import java.util.ArrayDeque;
import java.util.Deque;

/** What the room confirms, match by match, and the checks that follow from it. */
final class Truth implements Journal {
    private static final int MATCHES_KEPT = 8;

    /** The checks of one match. */
    record Checks(long seed, Reference reference, CellCheck cells) {}

    private final GameType<?> type;

    /** Whether some member runs a forked game, so that a snapshot may be wrong through no fault of the engine's. */
    boolean tainted;

    // A member may be a few matches behind the room.
    private final Deque<Checks> recent = new ArrayDeque<>();

    Truth(GameType<?> type) {
        this.type = type;
    }

    Checks of(Setup setup) {
        return recent.stream()
                .filter(checks -> checks.seed() == setup.seed())
                .findFirst()
                .orElseThrow();
    }

    @Override
    public void begin(Setup setup) {
        recent.addFirst(new Checks(
                setup.seed(),
                new Reference(type, setup),
                new CellCheck(type.info().input(), setup.rules())));
        if (recent.size() > MATCHES_KEPT) {
            recent.removeLast();
        }
    }

    @Override
    public void row(int tick, Log log) {
        recent.getFirst().cells().confirmed(tick, log);
        recent.getFirst().reference().add(tick, log);
    }
}
