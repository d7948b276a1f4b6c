package dev.evenstep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.evenstep.Events;
import dev.evenstep.GameType;
import dev.evenstep.Netplay;
import dev.evenstep.Options;
import dev.evenstep.games.counter.Counter;
import dev.evenstep.net.Evenstep;
import dev.evenstep.net.Home;
import dev.evenstep.net.Hosted;
import dev.evenstep.net.Invite;
import dev.evenstep.net.Network;
import dev.evenstep.net.ServerAddress;
import dev.evenstep.session.EventBuffer;
import dev.evenstep.session.HostReachability;
import dev.evenstep.session.RoomEntry;
import dev.evenstep.session.RoomSession;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Players' commands against one real server, which wants a key and allows an address twelve players. */
@Timeout(120)
@Tag("system")
class ServerRoomsTest {
    private static final String KEY = "open sesame";

    @TempDir
    static Path shared;

    private static Program server;
    private static String address;
    private static Path keyFile;

    @TempDir
    Path folder;

    @BeforeAll
    static void serve() throws Exception {
        keyFile = Files.writeString(shared.resolve("key"), KEY + "\n");
        Path config = Files.writeString(
                shared.resolve("server.toml"),
                "version = 1\nrooms.create_key = '" + KEY + "'\nlimits.members_per_address = 12\n");
        server = new Program(shared, "serve", "--json", "--bind", "127.0.0.1", "--port", 0, "--config", config);
        address = server.awaitEvent("listening").get("address").asText();
    }

    @AfterAll
    static void stop() throws InterruptedException {
        server.kill();
    }

    @Test
    void aGameThatTheServerLacksIsPlayedToOneHashByABareCode() throws Exception {
        Path jar = GameJar.build(folder, "Tally");
        Path guestHome = folder.resolve("guest");
        String unpinned = address.substring(0, address.indexOf('#'));
        try (var setting = new Program(guestHome, "default-server", address);
                var host = new Program(
                        folder.resolve("host"),
                        Map.of("EVENSTEP_CREATE_KEY", KEY, "EVENSTEP_SERVER", unpinned),
                        "host",
                        "tally",
                        "--games",
                        jar,
                        "--server",
                        "--ticks",
                        60,
                        "--bot",
                        "--json")) {
            Invite invite = Invite.parse(host.invite());
            assertThat(invite.server()).as("the pin of the key that was shown").hasToString(address);
            assertThat(setting.finish().out().strip()).isEqualTo(address);

            String typed = " '" + invite.code().text().toLowerCase(Locale.ROOT) + "' ";
            try (var guest = Program.join(guestHome, typed, "--games", jar)) {
                List<Run> runs = List.of(host.finish(), guest.finish());

                assertThat(runs).extracting(Run::status).containsOnly(0);
                assertThat(runs.get(0).end())
                        .startsWith("60 ")
                        .isEqualTo(runs.get(1).end());
            }
        }
    }

    @Test
    void aListedRoomIsBrowsedAndQuicklyJoined() throws Exception {
        try (var host = new Program(
                folder.resolve("host"),
                "host",
                "bomber",
                "--server",
                address,
                "--key-file",
                keyFile,
                "--listed",
                "--name",
                "Ada",
                "--ticks",
                30,
                "--bot",
                "--json")) {
            String invite = host.invite();
            Program.await(() -> !Run.of("browse", address, "--json").out().isEmpty());
            JsonNode room =
                    Run.of("browse", address, "--game", "bomber", "--json").event("room");
            assertThat(room.get("invite").asText())
                    .as("the invite without its secret, which a listed room does not need")
                    .isEqualTo(invite.substring(0, invite.lastIndexOf('-')));
            assertThat(Run.of("browse", address).out()).containsPattern("bomber .* 1/2 +lobby +Ada");
            assertThat(Run.of("browse", address, "--game", "blocks").out()).contains("No room is listed.");
            Run.of("join", "--quick", "blocks", "--server", address, "--bot").failed(1, "No listed room of blocks");

            try (var guest = new Program(
                    folder.resolve("guest"), "join", "--quick", "bomber", "--server", address, "--bot", "--json")) {
                assertThat(guest.finish().end())
                        .startsWith("30 ")
                        .isEqualTo(host.finish().end());
            }
        }
    }

    @Test
    void aRoomPassesToAGuestWhoIsToldSo() throws Exception {
        Network network = Network.defaults().withHome(Home.at(folder));
        GameType<Counter> type = Counter.TYPE;
        var eventBuffer = new EventBuffer(Events.NONE);
        try (Hosted<Counter> room = Evenstep.create(
                ServerAddress.parse(address),
                KEY,
                type,
                type.rules().withSeats(3),
                type.bot(),
                new Options(),
                network)) {
            Program.await(() -> {
                room.netplay().update();
                return room.netplay().isOwner();
            });
            try (Netplay<Counter> guest = Evenstep.join(
                    room.invite(), type, type.bot(), new Options().name("Bob").events(eventBuffer), network)) {
                var entered = new RoomEntry.Entered<>(
                        guest, room::invites, RoomEntry.Role.GUEST, () -> HostReachability.NONE);
                var roomSession = new RoomSession<>(
                        new RoomEntry<>(type, 1, false, (controls, options) -> entered), entered, eventBuffer);
                Program.await(() -> {
                    roomSession.update();
                    return guest.me().isPresent();
                });
                room.netplay().close();
                Program.await(() -> {
                    roomSession.update();
                    return guest.isOwner();
                });

                assertThat(roomSession.notice()).contains("Bob now owns the room.");
            }
        }
    }

    @Test
    void withoutTheKeyThereIsNoRoom() {
        Run run = Run.of("host", "counter", "--server", address, "--bot", "--json");

        run.failed(1, "key");
        assertThat(run.event("refused").get("reason").asText()).isEqualTo("unauthorised");
    }

    @Test
    void aSmallLoadIsMeasured() {
        Run run = load(6, "--seconds", 2);
        JsonNode report = run.event("load");

        assertThat(report.toString()).contains("\"clients\":6,\"rooms\":3,", "\"desyncs\":0");
        assertThat(report.get("ticks").asInt()).isPositive();
        // A machine that stands still for a second does drop clients, and the status must then say so.
        assertThat(run.status()).isEqualTo(report.get("drops").asInt() == 0 ? 0 : 1);
    }

    @Test
    void aLoadPlaysMatchAfterMatch() {
        assertThat(load(2, "--seconds", 15, "--ticks", 10)
                        .event("load")
                        .get("matches")
                        .asInt())
                .isGreaterThan(1);
    }

    @Test
    void aLoadThatIsRefusedNamesTheLimitToRaise() {
        load(14).failed(1, "limits.members_per_address");
    }

    private static Run load(int clients, Object... more) {
        return Run.of(Stream.concat(
                        Stream.of(
                                "load",
                                address,
                                "counter",
                                "--players",
                                2,
                                "--clients",
                                clients,
                                "--key-file",
                                keyFile,
                                "--json"),
                        Stream.of(more))
                .toArray());
    }
}
