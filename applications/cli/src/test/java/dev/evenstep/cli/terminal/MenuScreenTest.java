package dev.evenstep.cli.terminal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Options;
import dev.evenstep.games.blocks.Blocks;
import dev.evenstep.net.Evenstep;
import dev.evenstep.net.Home;
import dev.evenstep.net.Hosted;
import dev.evenstep.net.Invite;
import dev.evenstep.net.LanRooms.Room;
import dev.evenstep.net.Network;
import dev.evenstep.net.Settings;
import dev.evenstep.session.LanSearch;
import dev.evenstep.session.Menu;
import dev.evenstep.session.OptIn;
import dev.evenstep.session.OptIns;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The menu with no terminal, and with a local network that the test stands in for. */
@Timeout(30)
class MenuScreenTest {
    private static final String UP = "\u001b[A";
    private static final String DOWN = "\u001b[B";
    private static final String RIGHT = "\u001b[C";
    private static final String ESCAPE = "\u001b[27u";
    private static final String TO_HOST = DOWN.repeat(3) + "\r";
    private static final String TO_NEARBY = UP + "\r" + DOWN + DOWN;

    @TempDir
    Path home;

    private final List<Room> announced = new ArrayList<>();
    private Optional<String> failure = Optional.empty();
    private int searches;
    private int stops;

    private LanSearch search() {
        searches++;
        return new LanSearch(() -> List.copyOf(announced), () -> failure, () -> stops++);
    }

    private Network network() {
        return Network.defaults()
                .withHome(Home.at(home))
                .withBind(InetAddress.getLoopbackAddress())
                .withPort(0);
    }

    private Menu menu() {
        return new Menu(
                List.of(Blocks.TYPE), network(), new OptIns(new Settings(Home.at(home)), Runnable::run), this::search);
    }

    private static String type(MenuScreen screen, String keys) {
        new Keyboard().read(keys).forEach(screen::key);
        return Desk.presentation(screen, 80, 24);
    }

    private static Room room(String code, String owner) {
        return new Room(Invite.parse("127.0.0.1/" + code), "blocks", owner);
    }

    @Test
    void aChoiceIsExplainedEvenOnASmallScreenAndIsRemembered() {
        var screen = new MenuScreen(menu());
        assertThat(type(screen, TO_HOST))
                .containsPattern("(?s)Router mapping +off.*Announce on LAN +off")
                .doesNotContain("Direct paths");

        Menu joining = menu();
        screen = new MenuScreen(joining);
        assertThat(type(screen, UP + "\r")).containsPattern("Direct paths +off");
        assertThat(joining.options().direct()).isFalse();
        type(screen, UP + RIGHT);
        assertThat(Desk.presentation(screen, 40, 12).replaceAll("\\s+", " "))
                .contains("‹ on ›", OptIn.DIRECT.meaning.text());

        Menu next = menu();
        assertThat(next.options().direct()).as("solo").isFalse();
        assertThat(type(new MenuScreen(next), UP + "\r")).containsPattern("Direct paths +on");
        assertThat(next.options().direct()).isTrue();
    }

    @Test
    void aSettingThatMakesNoSenseIsNamed() throws IOException {
        Files.writeString(home.resolve("settings"), "upnp=maybe");

        assertThat(type(new MenuScreen(menu()), TO_HOST))
                .containsPattern("Router mapping +off")
                .contains("upnp=maybe");
    }

    @Test
    void theNetworkIsSearchedOnlyFromAskingUntilLeaving() {
        var screen = new MenuScreen(menu());
        type(screen, TO_NEARBY);
        assertThat(searches).isZero();

        assertThat(type(screen, "\r")).contains("Searching");
        assertThat(type(screen, DOWN + "\rr")).contains("Searching");
        assertThat(List.of(searches, stops)).containsExactly(1, 0);

        assertThat(type(screen, ESCAPE)).contains("Invite");
        assertThat(List.of(searches, stops)).containsExactly(1, 1);
    }

    @Test
    void thePickStaysWithItsRoomAsOthersComeAndGo() {
        var screen = new MenuScreen(menu());
        announced.addAll(List.of(room("AAAAA", "Ada"), room("BBBBB", "Bob")));
        type(screen, TO_NEARBY + "\r");
        type(screen, DOWN);
        announced.add(0, room("CCCCC", "Cy"));
        assertThat(type(screen, "")).containsPattern("› BBBBB +blocks +Bob +127.0.0.1");

        announced.remove(2);
        assertThat(type(screen, "")).contains("› CCCCC").doesNotContain("Bob");
    }

    @Test
    @Tag("system")
    void joiningARoomEndsTheSearch() throws Exception {
        try (Hosted<Blocks> hosted =
                Evenstep.host(Blocks.TYPE, Blocks.TYPE.rules(), (game, input) -> {}, new Options(), network())) {
            Menu menu = menu();
            var screen = new MenuScreen(menu);
            announced.add(new Room(hosted.invite(), "blocks", "Ada"));
            type(screen, TO_NEARBY + "\r");
            new Keyboard().read("\r").forEach(screen::key);
            while (screen.update()) {
                Thread.sleep(2);
            }

            assertThat(stops).isOne();
            assertThat(menu.value(Menu.Field.INVITE)).isEqualTo(hosted.invite().toString());
        }
    }

    @Test
    void aSearchThatCannotWorkSaysWhy() {
        failure = Optional.of("There is no network.");

        assertThat(type(new MenuScreen(menu()), TO_NEARBY + "\r"))
                .contains("There is no network.")
                .doesNotContain("Searching");
    }
}
