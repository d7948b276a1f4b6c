package dev.evenstep.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.evenstep.cli.Household.Place;
import dev.evenstep.cli.Namespace.Command;
import dev.evenstep.net.LanRooms;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.jmdns.JmDNS;
import javax.jmdns.ServiceInfo;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** {@code host --lan}, and those who look for it. It needs root. */
@Tag("system")
@Timeout(90)
class LanTest {
    private Household home;

    @BeforeEach
    void moveIn(@TempDir Path folder) throws IOException {
        home = new Household(folder);
        home.build();
    }

    @AfterEach
    void moveOut() throws IOException {
        home.close();
    }

    private Command host(String name) throws IOException {
        return home.evenstep(
                Place.HOST,
                "host",
                "counter",
                "--players",
                2,
                "--ticks",
                60,
                "--bot",
                "--json",
                "--lan",
                "--port",
                0,
                "--name",
                name);
    }

    /** It runs with the library on the module path, as a modular game has it. */
    private Command watch() throws IOException {
        var paths = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .collect(Collectors.partitioningBy(
                        path -> path.matches(
                                ".*(/(core|net)/target/|/io/netty/|/bouncycastle/|/jmdns/|/slf4j-api/|/jspecify/).*"),
                        Collectors.joining(File.pathSeparator)));
        return home.start(
                Place.NEIGHBOUR,
                List.of(
                        Program.commandLine().get(0),
                        "-p",
                        paths.get(true),
                        "--add-modules",
                        "dev.evenstep.net,javax.jmdns,org.slf4j",
                        "-cp",
                        paths.get(false),
                        Watcher.class.getName()));
    }

    private static void awaitOwners(Command watcher, String... owners) throws Exception {
        Program.await(() -> {
            watcher.assertRunning();
            return Files.readString(watcher.out()).endsWith(owners.length + " " + List.of(owners) + "\n");
        });
    }

    @Test
    void aNeighbourFindsTheRoomAndJoinsIt() throws Exception {
        Command watcher = watch();
        Command host = host("Zoë 李");
        awaitOwners(watcher, "Zoë 李");

        JsonNode room = home.evenstep(Place.NEIGHBOUR, "browse", "--lan", "--json")
                .finish()
                .event("room");
        Command otherGame = home.evenstep(Place.NEIGHBOUR, "browse", "--lan", "--game", "blocks");
        Command outside = home.evenstep(Place.OUTSIDE, "browse", "--lan");
        assertThat(List.of(otherGame.finish(), outside.finish()))
                .containsOnly(new Run(0, "No room is announced on the local network.\n", ""));
        assertThat(room.get("game").asText()).isEqualTo("counter");
        assertThat(room.get("owner").asText()).isEqualTo("Zoë 李");
        assertThat(room.get("invite").asText()).isEqualTo(host.invite());
        assertThat(home.run(Place.ROUTER, "nft list chain inet filter lookups")).contains("packets 0 ");

        Run guest = home.evenstep(Place.NEIGHBOUR, "join", room.get("invite").asText(), "--bot", "--json")
                .finish();
        assertThat(host.finish().end()).isEqualTo(guest.end());
        awaitOwners(watcher);
    }

    @Test
    void aRoomWhoseHostCrashesDropsOffAndAnotherStays() throws Exception {
        Command watcher = watch();
        host("");
        awaitOwners(watcher, "");
        Command second = host("Bob");
        awaitOwners(watcher, "", "Bob");

        second.process().destroyForcibly();
        awaitOwners(watcher, "");
        assertThat(Files.readAllLines(watcher.out())).containsExactly("0 []", "1 []", "2 [, Bob]", "1 []");
    }

    @Test
    void aStrangersRoomsAreCleanedBoundedAndKeptToTheNetwork() throws Exception {
        Command watcher = watch();
        home.java(Place.HOST, Stranger.class);

        Household.awaitLine(watcher, "100 [", 1);
        Run browsed =
                home.evenstep(Place.NEIGHBOUR, "browse", "--lan", "--json").finish();
        assertThat(browsed.events("room")).hasSizeBetween(1, 100).allSatisfy(room -> {
            assertThat(room.get("invite").asText()).startsWith("evenstep://" + Household.HOST + ":");
            assertThat(room.get("owner").asText()).isEqualTo("[2J " + "x".repeat(20));
        });
    }

    @Test
    void aMachineWithNoNetworkSaysSo() throws Exception {
        home.run(Place.HOST, "ip link set eth0 down");
        home.evenstep(Place.HOST, "browse", "--lan").finish().failed(1, "on no local IPv4 network");
    }

    @Test
    void aProgramWithoutTheLibrarySaysSo() throws Exception {
        Command host = home.start(Place.HOST, withoutJmdns("host", "counter", "--bot", "--lan"));

        home.start(Place.HOST, withoutJmdns("browse", "--lan")).finish().failed(1, "org.jmdns:jmdns");
        assertThat(Household.awaitLine(host, "not announced", 1)).contains("org.jmdns:jmdns");
    }

    private static List<String> withoutJmdns(Object... args) {
        return Program.commandLine(args).stream()
                .map(word -> word.replace("/jmdns/", "/absent/"))
                .toList();
    }

    @Test
    void aHostThatAskedForNothingLoadsNoneOfItAndSendsNothing(@TempDir Path folder) throws Exception {
        var line = new ArrayList<>(
                Program.commandLine("host", "counter", "--bot", "--players", 2, "--bots", 1, "--ticks", 60));
        line.add(1, "-Xlog:class+load:file=" + folder.resolve("loaded"));

        assertThat(home.start(Place.HOST, line).finish().status()).isZero();
        assertThat(Files.readString(folder.resolve("loaded")))
                .contains(" dev.evenstep.net.host.HostedRoom ")
                .doesNotContain(" javax.jmdns.", ".lan.Ssdp ", ".lan.Gateway ");
        assertThat(home.packetsSentBy(Place.HOST)).isZero();
    }

    /** Prints how many rooms there are, and their owners, whenever that changes. */
    static final class Watcher {
        private Watcher() {}

        public static void main(String[] args) throws InterruptedException {
            var out = new PrintWriter(System.out, true, UTF_8);
            try (LanRooms search = LanRooms.search()) {
                for (String last = ""; !out.checkError(); Thread.sleep(20)) {
                    List<String> owners =
                            search.rooms().stream().map(LanRooms.Room::owner).toList();
                    String line = owners.size() + " " + owners;
                    if (!line.equals(last)) {
                        out.println(line);
                    }
                    last = line;
                }
            }
        }
    }

    /** Announces too many rooms, with escape codes in their names, among others that lead elsewhere or nowhere. */
    static final class Stranger {
        private Stranger() {}

        public static void main(String[] args) throws Exception {
            JmDNS dns = JmDNS.create(
                    InetAddress.getByAddress(
                            "stranger", InetAddress.getByName(Household.HOST).getAddress()),
                    "stranger");
            List<String> bad = List.of(Household.PUBLIC, "localhost", "?");
            for (int room = 0; room < 130; room++) {
                String host = room < 15 ? bad.get(room % 3) : Household.HOST;
                Map<String, String> text =
                        Map.of("invite", host + ":" + (2000 + room) + "/K7QM2", "owner", "\033[2J\n" + "x".repeat(40));
                dns.registerService(ServiceInfo.create("_evenstep._tcp.local.", "room" + room, 1, 0, 0, text));
            }
            Thread.currentThread().join();
        }
    }
}
