package dev.evenstep.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The HTTTP gateway and the royale on a real server, with the example bot, openssl and {@code load} as its users. */
@Tag("system")
@Timeout(120)
class HtttpTest {
    private static final Path BOT = Path.of(System.getProperty("evenstep.root"), "examples/htttp-bot/bot.py");

    @TempDir
    Path home;

    private final List<Process> processes = new ArrayList<>();
    private Program server;
    private String address;
    private String gateway;

    @BeforeEach
    void serve() throws Exception {
        Path config =
                Files.writeString(home.resolve("server.toml"), "version = 1\nhtttp.port = 0\nreplays.folder = 'kept'");
        server = new Program(home, "serve", "--bind", "127.0.0.1", "--port", 0, "--json", "--config", config);
        address = server.awaitEvent("listening").get("address").asText();
        gateway = server.awaitEvent("htttp").get("address").asText();
    }

    @AfterEach
    void stop() {
        processes.forEach(Process::destroyForcibly);
        server.close();
    }

    private Process start(String... command) throws IOException {
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        processes.add(process);
        return process;
    }

    private static List<String> outputOf(Process process, int status) throws Exception {
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isEqualTo(status);
        return output.lines().toList();
    }

    @Test
    void theExampleBotClearsLinesBesideOrdinaryClientsAndTheServersReplayVerifies() throws Exception {
        try (var host = new Program(
                        home.resolve("host"),
                        "host",
                        "blocks",
                        "--rule",
                        "royale",
                        "--players",
                        3,
                        "--ticks",
                        420,
                        "--bot",
                        "--json",
                        "--server",
                        address);
                var guest = Program.join(home.resolve("guest"), host.invite())) {
            String code = URI.create(host.invite()).getPath().substring(1);

            JsonNode ending = Run.json(
                    outputOf(start("python3", BOT.toString(), gateway, code), 0).get(1));

            assertThat(ending.get("lines").asInt()).as(ending.toString()).isGreaterThanOrEqualTo(4);
            assertThat(host.finish().event("ended").get("tick")).isEqualTo(ending.get("tick"));
            assertThat(guest.finish().event("ended").get("tick")).isEqualTo(ending.get("tick"));
        }
        server.terminate();
        assertThat(server.finish().status()).isZero();
        try (Stream<Path> files = Files.list(home.resolve("kept"))) {
            Run verified = Run.of("replay", "verify", files.findFirst().orElseThrow(), "--json");
            assertThat(verified.status()).as(verified.toString()).isZero();
            assertThat(verified.end()).matches("420 \\p{XDigit}{16}");
        }
    }

    @Test
    void theExampleBotRefusesAnotherKey() throws Exception {
        assertThat(outputOf(start("python3", BOT.toString(), gateway.replaceFirst("#.*", "#" + "A".repeat(26))), 1))
                .containsExactly("The server's key does not match the pin.");
    }

    @Test
    void opensslJoinsAndMoves() throws Exception {
        Process openssl = start(
                "openssl", "s_client", "-crlf", "-connect", URI.create(gateway).getAuthority());
        var screen = new BufferedReader(new InputStreamReader(openssl.getInputStream(), UTF_8));
        Function<String, JsonNode> type = text -> {
            new PrintWriter(openssl.getOutputStream(), true, UTF_8).println(text);
            return Run.json(screen.lines()
                    .filter(line -> line.startsWith("{"))
                    .findFirst()
                    .orElseThrow());
        };

        String room = "/room/"
                + type.apply("join /room/new?rule=marathon&countdown=0 htttp/1.0\nstate-rate: 0\n")
                        .get("room")
                        .asText();
        String rest = " HTTTP/1.0\nPlayer-Id: 1\n";
        IntFunction<JsonNode> after = action -> Stream.generate(() -> {
                    LockSupport.parkNanos(20_000_000);
                    return type.apply("STATE " + room + rest);
                })
                .filter(state -> state.get("phase").asText().equals("playing")
                        && state.get("applied").asInt() == action)
                .findFirst()
                .orElseThrow();
        assertThat(type.apply("START " + room + rest)).isEmpty();
        int column = after.apply(0).at("/board/piece/cells/0/0").asInt();
        assertThat(type.apply("MOVE " + room + "/player/1" + rest + "Content-Length: 4\n\nLEFT")
                        .has("action"))
                .isTrue();
        assertThat(type.apply("move " + room + "/player/1?left" + rest).has("action"))
                .isTrue();

        assertThat(after.apply(2).at("/board/piece/cells/0/0").asInt()).isEqualTo(column - 2);
    }

    @Test
    void aLoadOfRoyalesEndsWithItsMatchesAndMeasuresThem() {
        JsonNode report = Run.of(
                        "load",
                        address,
                        "blocks",
                        "--rule",
                        "royale",
                        "--clients",
                        8,
                        "--players",
                        4,
                        "--ticks",
                        180,
                        "--json")
                .event("load");

        assertThat(report.toString()).contains("\"rooms\":2,", "\"matches\":2,\"winners\":0,");
        assertThat(report.get("tickRateMin").asDouble()).isPositive();
        assertThat(report.get("receivedWireRateMax").asInt())
                .isGreaterThanOrEqualTo(report.get("receivedWireRate").asInt())
                .isPositive();
    }
}
