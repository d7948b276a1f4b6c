package dev.evenstep.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.evenstep.Controls;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Netplay;
import dev.evenstep.Options;
import dev.evenstep.RoomCode;
import dev.evenstep.Rules;
import dev.evenstep.logging.Logs;
import dev.evenstep.net.Evenstep;
import dev.evenstep.net.Home;
import dev.evenstep.net.Invite;
import dev.evenstep.net.Network;
import dev.evenstep.net.ServerAddress;
import dev.evenstep.protocol.Message;
import dev.evenstep.protocol.Message.Create;
import dev.evenstep.protocol.Message.Created;
import dev.evenstep.protocol.Message.Redirect;
import dev.evenstep.server.admin.AdminClient;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;

/** What the cluster's tests share: a nats-server and nodes on loopback. */
@Tag("system")
@Timeout(90)
abstract class ClusterFixture extends ServerFixture {
    static final GameType<Sum> MOVER =
            GameType.builder("mover", setup -> new Sum()).seats(2, 4).build();
    static final Rules RULES = MOVER.rules().withCountdown(Duration.ZERO);
    static final String PASSWORD = "open-sesame";

    final List<Site> sites = new ArrayList<>();
    Process nats;
    int natsPort;

    private final List<Process> processes = new ArrayList<>();
    private final List<CompletableFuture<?>> lives = new ArrayList<>();
    private final List<Server> servers = new ArrayList<>();

    /** A node, as its operator and its players reach it. */
    record Site(ServerAddress address, Path home, CompletableFuture<?> stopped) {
        String name() {
            return address.host() + ":" + address.port();
        }

        JsonNode get(String command) throws IOException {
            return new AdminClient(Home.at(home)).get(command);
        }

        JsonNode post(String command, Map<String, String> arguments) throws IOException {
            return new AdminClient(Home.at(home)).post(command, arguments);
        }

        void drain() throws IOException {
            post("drain", Map.of());
        }

        int count(String what) throws IOException {
            return get("status").get(what).asInt();
        }

        boolean hasNats() throws IOException {
            return get("status").get("nats").asText().equals("connected");
        }

        /** Which node it believes to have that room, or empty. */
        String locate(RoomCode code) throws IOException {
            return get("rooms")
                    .valueStream()
                    .filter(room -> room.get("code").asText().equals(code.text()))
                    .map(room -> room.get("node").asText())
                    .collect(Collectors.joining(" and "));
        }

        Message answer(Message first) throws Exception {
            try (var peer = new RawWebSocket(address.port())) {
                return peer.send(first).next();
            }
        }

        Redirect redirect() {
            return new Redirect(address.toString());
        }

        /** A room on this very node. */
        RoomCode open(GameType<?> type, Rules rules) throws Exception {
            return ((Created) answer(new Create(type.info(), rules, "", "", true))).code();
        }
    }

    /** A node in a process of its own, which can be killed. */
    static final class Mortal {
        public static void main(String[] arguments) throws IOException {
            Home home = Home.at(Path.of(arguments[0]));
            var launch = new Server.Launch(
                    home,
                    Optional.of(Path.of(arguments[1])),
                    Optional.of(LOOPBACK),
                    Optional.of(0),
                    List.of(),
                    List.of(),
                    Optional.empty(),
                    Optional.empty(),
                    Optional.empty());
            System.out.println(Server.start(launch, Logs.start(home, "node")).address());
            // It ends with the test's JVM at the latest.
            System.in.read();
            System.exit(0);
        }
    }

    @BeforeEach
    void findAPort() throws IOException {
        try (var free = new ServerSocket(0, 1, LOOPBACK)) {
            natsPort = free.getLocalPort();
        }
    }

    @AfterEach
    void stopEverything() throws Exception {
        players.forEach(Netplay::close);
        servers.forEach(Server::stop);
        try {
            lives.forEach(CompletableFuture::join);
        } finally {
            processes.forEach(process -> process.destroyForcibly().onExit().join());
        }
        assertThat(log).noneMatch(line -> line.contains(PASSWORD));
    }

    void startNats(String... options) throws Exception {
        var command = new ArrayList<>(List.of(
                "nats-server", "--addr", "127.0.0.1", "--port", "" + natsPort, "--user", "node", "--pass", PASSWORD));
        command.addAll(options.length == 0 ? jetStream() : List.of(options));
        nats = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        processes.add(nats);
        until(() -> {
            try (var probe = new Socket(LOOPBACK, natsPort)) {
                return probe.getInputStream().read() >= 0;
            } catch (IOException notYet) {
                return false;
            }
        });
    }

    List<String> jetStream() {
        return List.of("--jetstream", "--store_dir", folder.resolve("nats").toString());
    }

    void signalNats(String signal) throws Exception {
        assertThat(new ProcessBuilder("sh", "-c", "kill -" + signal + " " + nats.pid())
                        .start()
                        .waitFor())
                .isZero();
    }

    private Path settings(Path home, String... lines) throws IOException {
        String given = String.join("\n", lines);
        return Files.writeString(
                Files.createDirectories(home).resolve("server.toml"),
                "version = 1\nlisten.threads = 1\n"
                        + (given.contains("cluster.nats")
                                ? ""
                                : "cluster.nats = 'nats://node:" + PASSWORD + "@127.0.0.1:" + natsPort + "'\n")
                        + given);
    }

    /** Starts a node, which stops by itself once it has drained, as {@code serve} does. */
    Site node(List<GameType<?>> games, String... lines) throws IOException {
        Path home = folder.resolve("n" + sites.size());
        Server node = Server.start(
                new Server.Launch(
                        Home.at(home),
                        Optional.of(settings(home, lines)),
                        Optional.of(LOOPBACK),
                        Optional.of(0),
                        games,
                        List.of(),
                        Optional.empty(),
                        Optional.empty(),
                        Optional.empty()),
                logs);
        servers.add(node);
        CompletableFuture<?> life = CompletableFuture.runAsync(
                () -> {
                    try (node) {
                        node.await();
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                },
                task -> new Thread(task).start());
        lives.add(life);
        sites.add(new Site(ServerAddress.parse(node.address()), home, life));
        return sites.get(sites.size() - 1);
    }

    Server serverOf(Site site) {
        return servers.stream()
                .filter(node -> node.address().equals(site.address().toString()))
                .findFirst()
                .orElseThrow();
    }

    /** Starts a node in another process, which is then the last of the sites. */
    Process mortalNode() throws IOException {
        Path home = folder.resolve("n" + sites.size());
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Mortal.class.getName(),
                        home.toString(),
                        settings(home).toString())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        processes.add(process);
        sites.add(new Site(ServerAddress.parse(process.inputReader().readLine()), home, process.onExit()));
        return process;
    }

    void threeNodes(List<GameType<?>> games, String... lines) throws Exception {
        startNats();
        for (int i = 0; i < 3; i++) {
            node(games, lines);
        }
        untilAcquainted();
    }

    void untilAcquainted() throws Exception {
        for (Site site : sites) {
            until(() -> site.hasNats() && site.count("nodes") == sites.size());
        }
    }

    Network network(String player) {
        return Network.defaults().withHome(Home.at(folder.resolve(player))).withTimeout(TIMEOUT);
    }

    <G extends Game> Netplay<G> enter(
            Invite invite, GameType<G> type, Controls<? super G> controls, Options options, String home)
            throws Exception {
        Netplay<G> player = Evenstep.join(invite, type, controls, options, network(home));
        players.add(player);
        until(() -> player.lobby().isPresent() || player.refusal().isPresent());
        assertThat(player.refusal()).isEmpty();
        return player;
    }

    Netplay<Sum> enter(Invite invite, Options options, String home) throws Exception {
        return enter(invite, MOVER, (game, input) -> input.putByte(input.tick() / 3 + input.seat()), options, home);
    }

    Netplay<Sum> enter(Site through, RoomCode code) throws Exception {
        return enter(through.address().invite(code), new Options(), "player" + players.size());
    }

    List<Netplay<Sum>> duel(RoomCode code, Site one, Site other) throws Exception {
        var both = List.of(enter(one, code), enter(other, code));
        until(() -> both.stream().allMatch(player -> player.tick() > 0));
        return both;
    }

    void play(List<? extends Netplay<?>> who, int ticks) throws Exception {
        int goal = who.get(0).tick() + ticks;
        until(() -> who.stream().allMatch(player -> player.tick() >= goal));
    }
}
