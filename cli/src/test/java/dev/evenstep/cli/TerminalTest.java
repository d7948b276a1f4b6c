package dev.evenstep.cli;

import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** People at real terminals. It needs tmux. */
@Tag("system")
@Timeout(180)
class TerminalTest {
    @TempDir
    Path folder;

    @Test
    void twoPeoplePlayRematchAndLeave() throws Exception {
        try (var tmux = new Tmux(folder)) {
            tmux.start("ada", "host", "blocks", "--name", "Ada", "--bind", "127.0.0.1", "--port", 0);
            tmux.start("bob", "join", tmux.await("ada", "evenstep://\\S+"), "--name", "\u001b[2JBob\u0007");
            tmux.await("ada", "\\[2JBob +not ready");
            tmux.type("ada", "Enter");
            tmux.await("bob", "Ada \\(owner\\) +ready");
            tmux.type("bob", "Enter");
            tmux.await("bob", "HOLD.*NEXT");
            Program.await(() -> {
                tmux.type("bob", "Space");
                return tmux.screen("bob").contains("Ada wins");
            });
            tmux.await("ada", "You win!");

            tmux.type("bob", "r");
            tmux.await("ada", "wants a rematch");
            tmux.type("ada", "r");
            tmux.await("bob", "│ +[123] +│");
            tmux.type("bob", "q");
            tmux.await("bob", "Leave the match\\?");
            tmux.type("bob", "y");
            tmux.awaitRestored("bob", 0);
            tmux.await("ada", "Bob left the match");
            tmux.type("ada", "C-c");
            tmux.awaitRestored("ada", 0);
        }
    }

    @Test
    void aSignalRestoresTheTerminal() throws Exception {
        try (var tmux = new Tmux(folder)) {
            tmux.start("demo", "demo");
            tmux.await("demo", "rollback \\d");
            long shell = Long.parseLong(
                    tmux.command("display", "-p", "-t", "demo", "#{pane_pid}").strip());
            ProcessHandle.of(shell)
                    .orElseThrow()
                    .descendants()
                    .filter(p -> p.info().command().orElse("").endsWith("java"))
                    .forEach(ProcessHandle::destroy);

            tmux.awaitRestored("demo", 143);
        }
    }

    @Test
    void theDemoEndsByItself() throws Exception {
        try (var tmux = new Tmux(folder)) {
            tmux.start("demo", "demo", "--ticks", 120);
            tmux.await("demo", "HOLD.*NEXT");
            tmux.await("demo", "Both sides agree");
            tmux.awaitRestored("demo", 0);
        }
    }
}
