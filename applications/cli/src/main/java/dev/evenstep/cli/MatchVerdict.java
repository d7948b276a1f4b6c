package dev.evenstep.cli;

import dev.evenstep.Ending;
import java.util.List;

/** The verdict of a command that has played every side of a match. */
final class MatchVerdict {
    private MatchVerdict() {}

    /** Fails unless all ended normally, on one tick and with one hash. */
    static void require(List<Ending> endings) {
        for (Ending ending : endings) {
            if (!ending.reason().isNormal()) {
                throw new CommandFailure(ending.message());
            } else if (ending.tick() != endings.get(0).tick()
                    || !ending.hash().equals(endings.get(0).hash())) {
                throw new CommandFailure("The players ended in different states.");
            }
        }
    }
}
