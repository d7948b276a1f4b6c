package dev.evenstep.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.evenstep.Ending;
import java.nio.file.Files;
import java.nio.file.Path;

/** What many tests ask of a simulation. */
final class Checks {
    private Checks() {}

    /** Runs to the tick limit, and demands one ending for all. */
    static void finishesInSync(Simulation<?> match) {
        match.runToEnd();
        assertThat(match.player(0).ending().reason()).isEqualTo(Ending.Reason.TICK_LIMIT);
        assertThat(match.players())
                .extracting(Player::ending)
                .containsOnly(match.player(0).ending());
    }

    static Path data(String name) {
        Path file = Path.of(System.getProperty("evenstep.data"), name);
        assumeTrue(Files.exists(file), "The outside data is absent.");
        return file;
    }
}
