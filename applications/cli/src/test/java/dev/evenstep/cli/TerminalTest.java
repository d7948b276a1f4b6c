package dev.evenstep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** People at real terminals. It needs tmux, and root for a network namespace. */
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
    void aPersonEntersARoyaleOfBotsAndWatchesOnOnceOut() throws Exception {
        try (var tmux = new Tmux(folder)) {
            tmux.start(
                    "ada",
                    "host",
                    "blocks",
                    "--rule",
                    "royale",
                    "--players",
                    100,
                    "--bots",
                    99,
                    "--bind",
                    "127.0.0.1",
                    "--port",
                    0);
            tmux.await("ada", "and 99 bots");
            tmux.type("ada", "Enter");
            tmux.await("ada", "(?s)100 of 100 left.*pick ►Bot");
            tmux.type("ada", "2");
            tmux.await("ada", "›2 knockouts");
            Program.await(() -> {
                tmux.type("ada", "Space");
                return tmux.screen("ada").contains("You came");
            });
            tmux.await("ada", "Watching Bot");
            tmux.type("ada", "q");
            tmux.awaitRestored("ada", 0);
        }
    }

    @Test
    void aSpectatorChatsWithTheHost() throws Exception {
        try (var tmux = new Tmux(folder)) {
            tmux.start("ada", "host", "bomber", "--name", "Ada", "--bind", "127.0.0.1", "--port", 0);
            tmux.start("eve", "join", tmux.await("ada", "evenstep://\\S+"), "--name", "Eve", "--spectate");
            tmux.await("eve", "Watching \\(1\\): +Eve \\(you\\)");
            tmux.type("eve", "t", "quick questionx", "BSpace", "Enter");
            tmux.await("ada", "Eve: quick question\\s");
            tmux.type("ada", "t", "go on", "Enter");
            tmux.await("eve", "Ada: go on");
            tmux.type("eve", "q");
            tmux.awaitRestored("eve", 0);
        }
    }

    @Test
    void theMenuKeepsABadInviteAndLeadsIntoALocalGameAndBack() throws Exception {
        try (var tmux = new Tmux(folder)) {
            tmux.start("menu", "play", "--terminal", "--bind", "127.0.0.1", "--port", 0);
            tmux.await("menu", "Play solo");
            tmux.type("menu", "Up", "Enter", "K7QM2", "Enter");
            tmux.await("menu", "(?s)Invite +K7QM2.*address");

            tmux.type("menu", "Escape", "Down", "Enter", "Up", "Ada", "Enter");
            tmux.await("menu", "(?s)Ada.*TO GO");
            Program.await(() -> {
                tmux.type("menu", "Space");
                return tmux.screen("menu").contains("Topped out with 40 to go");
            });
            tmux.type("menu", "r");
            tmux.await("menu", "│ +[123] +│");
            tmux.type("menu", "q");
            tmux.await("menu", "Paused");
            tmux.type("menu", "y");
            tmux.await("menu", "Name +Ada");
            tmux.type("menu", "Escape", "q");
            tmux.awaitRestored("menu", 0);
        }
    }

    @Test
    void theMenusOptInsReachItsRoomAndNoCommands() throws Exception {
        try (var tmux = new Tmux(folder)) {
            tmux.cutOff();
            Files.writeString(Files.createDirectory(folder.resolve("ada")).resolve("settings"), "upnp=on\nlan=on");
            tmux.start("ada", "host", "blocks", "--bind", "127.0.0.1", "--port", 0);
            tmux.await("ada", "evenstep://");
            tmux.start("menu", "play", "--terminal", "--bind", "127.0.0.1", "--port", 0);
            tmux.await("menu", "Play solo");
            tmux.type("menu", "Down", "Down", "Down", "Enter", "Up", "Right", "Up", "Right", "Enter");

            tmux.await("menu", "(?s)not open to the internet.*not announced");
            assertThat(folder.resolve("menu/settings")).content().contains("upnp=on", "lan=on");
            assertThat(tmux.screen("ada")).doesNotContain("internet", "announced");
        }
    }

    @Test
    void aReplayPausesSeeksAndChangesSpeed() throws Exception {
        Path file = folder.resolve("match.replay");
        Run.of("sim", "counter", "--ticks", 7200, "--record", file);
        try (var tmux = new Tmux(folder)) {
            tmux.start("replay", "replay", "play", file);
            tmux.await("replay", "Playing 1×");
            tmux.type("replay", "Space", "Home", "NPage", "Right", "Right", "Left", ".", ".", ",");
            tmux.await("replay", "(?s)counter, tick 2101.*Paused at tick 2101 .* 0:35 .* 2:00");
            tmux.type("replay", "End");
            tmux.await("replay", "Paused at tick 7200");
            tmux.type("replay", "Up", "Up", "Up", "Up", "Up", "Space");
            tmux.await("replay", "Playing 16× +[01]:");
            tmux.type("replay", "q");
            tmux.awaitRestored("replay", 0);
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
