package dev.evenstep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Lobby;
import dev.evenstep.Netplay;
import dev.evenstep.Options;
import dev.evenstep.games.bomber.Bomber;
import dev.evenstep.games.football.Football;
import dev.evenstep.net.Evenstep;
import dev.evenstep.net.Home;
import dev.evenstep.net.Invite;
import dev.evenstep.net.Network;
import dev.evenstep.net.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** People at real windows. It needs Xvfb, Mesa, openbox, xdotool, xprop and tmux. */
@Tag("system")
@Timeout(240)
class WindowTest {
    @TempDir
    Path folder;

    private Window window(String name) throws IOException {
        return Window.play(folder.resolve(name), "name=" + name + "\n");
    }

    /** Returns the invite, by way of the copy button. */
    private static String openRoom(Window host) throws Exception {
        host.click("Open the room");
        host.click("Copy invite");
        host.await("The invite is copied.*");
        return host.ask("clipboard").get(0);
    }

    private static void dropPiecesUntil(Window window, String result) throws Exception {
        Program.await(() -> {
            window.press("space");
            return window.texts().stream().anyMatch(text -> text.matches(result));
        });
    }

    @Test
    void twoWindowsHostJoinPlayRematchAndLeave() throws Exception {
        try (var ada = window("Ada");
                var bob = window("Bob")) {
            ada.click("Host a room");
            String invite = openRoom(ada);
            ada.click("QR code");
            ada.await("Scan to get the invite");
            ada.press("Escape");
            ada.await("QR code");
            bob.await("Join a room");
            bob.press("Up", "Up", "Up", "Up", "Return");
            bob.await("Paste");
            // Tab leads to the name and back, and must leave it as it is.
            bob.press("Tab", "Tab");
            bob.xdotool("keydown", "shift");
            bob.press("Tab", "Tab");
            bob.xdotool("keyup", "shift");
            bob.submit(invite);
            ada.await("Bob");
            ada.click("Ready");
            bob.await("ready");
            bob.press("Return");

            bob.await(".*Esc menu");
            bob.press("F4");
            bob.await("Bad link on.*");
            dropPiecesUntil(bob, "Ada wins");
            ada.await("You win!");
            assertThat(bob.texts()).doesNotContain("Rematch");
            bob.click("Ready");
            ada.await("Bob wants to play again.");
            ada.click("Rematch");
            Program.await(() -> !bob.texts().contains("Ada wins"));

            bob.press("Escape");
            bob.await("Leave the match\\?");
            bob.click("Leave");
            bob.await("Paste");
            ada.await("Bob left the match.*");
            assertThat(ada.quit()).isZero();
            assertThat(bob.quit()).isZero();
            assertThat(new Settings(Home.at(folder.resolve("Bob"))).read()).containsEntry("invite", invite);
            assertThat(Run.of("replay", "verify", folder.resolve("Bob/replays/match-1.replay"))
                            .out())
                    .contains("finished");
        }
    }

    @Test
    void aWindowPlaysAgainstATerminalAndOutlivesIt() throws Exception {
        try (var tmux = new Tmux(folder);
                var bob = window("Bob")) {
            tmux.start("ada", "host", "blocks", "--name", "Ada", "--bind", "127.0.0.1", "--port", 0);
            bob.click("Join a room");
            bob.await("Paste");
            bob.submit(tmux.await("ada", "evenstep://\\S+"));
            tmux.await("ada", "Bob +not ready");
            tmux.type("ada", "t", "good luck", "Enter", "Enter");
            bob.await("Ada: good luck");
            bob.click("Ready");

            dropPiecesUntil(bob, "Ada wins");
            tmux.await("ada", "You win!");
            bob.click("Lobby");
            tmux.type("ada", "C-c");
            bob.await("The host is gone");
            bob.click("Back");
            bob.await("Paste");
        }
    }

    @Test
    void aMatchUnderFillGoesOnWhileItsHostsWindowIsDraggedMinimisedAndStalled() throws Exception {
        try (var ada = window("Ada")) {
            ada.click("Host a room");
            ada.click("blocks");
            ada.await("bomber");
            String invite = openRoom(ada);
            ada.click("is waited for");
            ada.await("is filled in");
            try (Netplay<Bomber> guest = playAgainst(ada, invite, Bomber.TYPE)) {
                String id = ada.xdotool("getactivewindow");
                String place = ada.xdotool("getwindowgeometry", id);
                ada.xdotool(
                        "mousemove",
                        "--window",
                        id,
                        "600",
                        "0",
                        "mousemove_relative",
                        "--",
                        "0",
                        "-10",
                        "mousedown",
                        "1");
                for (int pull = 0; pull < 4; pull++) {
                    ada.xdotool("mousemove_relative", "10", "10");
                    playOn(guest, 15);
                }
                ada.xdotool("mouseup", "1");
                assertThat(ada.xdotool("getwindowgeometry", id)).isNotEqualTo(place);

                minimise(ada, id);
                playOn(guest, 60);
                ada.ask("stall");
                playOn(guest, 240);
                ada.ask("resume");
                ada.xdotool("windowactivate", "--sync", id);
                Program.await(() -> {
                    guest.update();
                    return !ada.texts().contains("Leave");
                });
                assertThat(guest.phase()).isEqualTo(Netplay.Phase.PLAYING);
            }
        }
    }

    @Test
    void aMinimisedWindowGoesOnSimulatingAnElectedMatch() throws Exception {
        try (var ada = window("Ada")) {
            ada.click("Host a room");
            for (String game : List.of("blocks", "bomber", "counter")) {
                ada.click(game);
            }
            try (Netplay<Football> guest = playAgainst(ada, openRoom(ada), Football.TYPE)) {
                minimise(ada, ada.xdotool("getactivewindow"));
                playOn(guest, 240);

                assertThat(guest.authority().map(Lobby.Member::name)).contains("Ada");
            }
        }
    }

    private <G extends Game> Netplay<G> playAgainst(Window host, String invite, GameType<G> type) throws Exception {
        Netplay<G> guest = Evenstep.join(
                Invite.parse(invite),
                type,
                (game, input) -> {},
                new Options().name("Guest"),
                Network.defaults().withHome(Home.at(folder.resolve("guest"))));
        Program.await(() -> {
            guest.update();
            return host.texts().contains("Guest");
        });
        host.click("Ready");
        playOn(guest, 30);
        return guest;
    }

    /** xdotool only asks the window manager, and returns before that has acted. */
    private static void minimise(Window window, String id) throws Exception {
        window.xdotool("windowminimize", id);
        Program.await(() -> window.run("xprop", "-id", id, "WM_STATE").contains("Iconic"));
    }

    /** A room that had stopped would leave the guest waiting, or end the match. */
    private static void playOn(Netplay<?> guest, int ticks) throws Exception {
        int until = guest.tick() + ticks;
        Program.await(() -> {
            guest.update();
            assertThat(guest.ending()).isEmpty();
            assertThat(guest.isReconnecting()).isFalse();
            assertThat(guest.waiting()).isLessThan(Duration.ofSeconds(2));
            return guest.tick() >= until;
        });
    }

    @Test
    void aGamepadPlaysAndPausesAloneAndThenWatchesTheReplay() throws Exception {
        try (var ada = Window.play(folder, "volume=loud\n")) {
            ada.await(".*no usable value for volume.*");
            ada.pad("A", "A");
            ada.await("Play");
            ada.pad("A");
            ada.await("Esc pause");
            ada.pad("Start");
            ada.await("Paused");
            ada.pad("B");
            Program.await(() -> {
                ada.pad("A");
                return ada.texts().contains("Play again");
            });

            ada.click("Leave");
            ada.await("Play");
            ada.pad("B");
            ada.click("Watch a replay");
            ada.await("blocks · race");
            ada.pad("A");
            ada.await("Speed");
            ada.press("End");
            ada.await("Again");
        }
    }

    @Test
    void aDisplayThatIsNotThereGivesOneLine() throws Exception {
        try (var play = new Program(folder, Map.of("DISPLAY", "nonsense", "WAYLAND_DISPLAY", ""), "play")) {
            play.finish().failed(1, "play --terminal");
        }
    }

    @Test
    void anotherCommandLoadsNothingOfLibGdx() throws Exception {
        try (var sim =
                new Program(folder, Map.of("JDK_JAVA_OPTIONS", "-verbose:class"), "sim", "counter", "--ticks", 60)) {
            assertThat(sim.finish().out())
                    .contains(PlayCommand.class.getName())
                    .doesNotContain("com.badlogic", "org.lwjgl");
        }
    }
}
