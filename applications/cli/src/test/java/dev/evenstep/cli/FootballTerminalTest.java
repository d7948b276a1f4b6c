package dev.evenstep.cli;

import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Tag("system")
@Timeout(180)
class FootballTerminalTest {
    /** Red kicks off. */
    private static final int SEED = 1;

    @Test
    void aGoalScoredWithKeysIsSeenByBoth(@TempDir Path folder) throws Exception {
        try (var tmux = new Tmux(folder)) {
            tmux.start("ada", "host", "football", "--seed", SEED, "--name", "Ada", "--bind", "127.0.0.1", "--port", 0);
            tmux.start("bob", "join", tmux.await("ada", "evenstep://\\S+"), "--name", "Bob");
            tmux.await("ada", "Bob +not ready");
            tmux.type("ada", "Enter");
            tmux.await("bob", "Ada \\(owner\\) +ready");
            tmux.type("bob", "Enter");
            tmux.await("ada", "You attack →.*RED 0 +2:5. +0 BLUE");

            // Bob stands in the way of the other goal.
            Program.await(() -> {
                tmux.type("ada", "Left");
                return tmux.screen("bob").contains("Own goal by Ada");
            });
            tmux.await("ada", "RED 0 .* 1 BLUE");
            tmux.type("bob", "C-c");
            tmux.awaitRestored("bob", 0);
        }
    }
}
