package dev.evenstep.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.evenstep.net.Home;
import dev.evenstep.server.admin.AdminClient;
import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What the tests of a deployed server share: servers, players and other programs as processes, each with a named home. */
@Tag("system")
@Timeout(120)
abstract class Deployment {
    static final Path ROOT = Path.of(System.getProperty("evenstep.root"));

    @TempDir
    Path folder;

    /** For every JVM that is started from then on. */
    final List<String> jvmOptions = new ArrayList<>();

    private final List<Program> programs = new ArrayList<>();

    /** A server that listens, and the address that it printed. */
    record Served(Program program, Path home, String address) {
        JsonNode status() throws IOException {
            return new AdminClient(Home.at(home)).get("status");
        }

        /** The value of a series, which must exist. */
        double metric(String series) throws IOException {
            URI page = URI.create("http://" + status().get("metrics").asText() + "/metrics");
            try (InputStream in = page.toURL().openConnection(Proxy.NO_PROXY).getInputStream()) {
                return new String(in.readAllBytes(), UTF_8)
                        .lines()
                        .filter(line -> line.startsWith(series + " "))
                        .mapToDouble(line -> Double.parseDouble(line.substring(series.length())))
                        .findFirst()
                        .orElseThrow(() -> new AssertionError("There is no series " + series));
            }
        }

        double events(String kind) throws IOException {
            return metric("evenstep_events_total{kind=\"" + kind + "\"}");
        }
    }

    /** Two bots in a room on a server. */
    record Duel(Program host, Program guest) {
        /** Waits until both have played every tick over UDP, to one hash. */
        void assertEndsInSync(int ticks) throws Exception {
            for (Program player : List.of(host, guest)) {
                Run run = player.finish();
                assertThat(run.status()).as(run.toString()).isZero();
                assertThat(run.end())
                        .matches(ticks + " \\p{XDigit}{16}")
                        .isEqualTo(host.finish().end());
                assertThat(run.event("ended").get("path").asText()).isEqualTo("udp");
            }
        }
    }

    @AfterEach
    void killEveryProgram() throws InterruptedException {
        for (Program program : programs) {
            program.kill();
        }
    }

    static List<String> words(String command) {
        return List.of(command.strip().split("\\s+"));
    }

    /** The line that runs one of this build's commands with {@code --json}. */
    List<String> evenstep(String command) {
        var line =
                new ArrayList<>(Program.commandLine(words(command + " --json").toArray()));
        line.addAll(1, jvmOptions);
        return line;
    }

    Program start(String home, List<String> line) throws IOException {
        var program = new Program(line, folder.resolve(home), Map.of());
        programs.add(program);
        return program;
    }

    Run run(String home, String command) throws Exception {
        return start(home, evenstep(command)).finish();
    }

    Served served(String home, List<String> line) throws Exception {
        Program server = start(home, line);
        return new Served(
                server,
                folder.resolve(home),
                server.awaitEvent("listening").get("address").asText());
    }

    /** Starts a server with metrics, on free loopback ports. */
    Served serve(String home, String settings) throws Exception {
        Path config = Files.writeString(
                folder.resolve(home + ".toml"),
                "version = 1\nmetrics.bind = '127.0.0.1'\nmetrics.port = 0\n" + settings);
        return served(home, evenstep("serve --bind 127.0.0.1 --port 0 --config " + config));
    }

    /** Returns once the match has started. {@code game} is a name, and options for {@code host}. */
    Duel play(String address, String game) throws Exception {
        Program host = start("host", evenstep("host " + game + " --players 2 --bot --server " + address));
        Program guest = start("guest", evenstep("join " + host.invite() + " --bot"));
        guest.awaitEvent("started");
        host.awaitEvent("started");
        return new Duel(host, guest);
    }

    /** Returns its URL. */
    String startNats() throws Exception {
        Program nats = start(
                "nats",
                words("nats-server --addr 127.0.0.1 --port -1 --jetstream --store_dir " + folder.resolve("nats")));
        nats.awaitLog("Server is ready");
        return Pattern.compile("client connections on (\\S+)")
                .matcher(nats.log())
                .results()
                .map(found -> "nats://" + found.group(1))
                .findFirst()
                .orElseThrow();
    }
}
