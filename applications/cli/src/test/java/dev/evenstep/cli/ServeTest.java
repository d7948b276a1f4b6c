package dev.evenstep.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The server as a real process, under {@code ctl}, curl and signals. */
@Tag("system")
@Timeout(120)
class ServeTest {
    @TempDir
    Path home;

    private Program serve(Object... args) throws Exception {
        var server = new Program(
                home,
                Stream.concat(Stream.of("serve", "--bind", "127.0.0.1", "--port", 0, "--json"), Stream.of(args))
                        .toArray());
        assertThat(server.awaitEvent("listening").get("address").asText())
                .matches("evenstep://127\\.0\\.0\\.1:\\d+#.+");
        return server;
    }

    private Run run(Object... args) throws Exception {
        try (var program = new Program(home, args)) {
            return program.finish();
        }
    }

    private JsonNode status() throws Exception {
        Process curl = new ProcessBuilder(
                        "curl",
                        "-sS",
                        "--noproxy",
                        "*",
                        "--unix-socket",
                        home.resolve("admin/ctl.sock").toString(),
                        "http://localhost/status")
                .start();
        return Run.json(new String(curl.getInputStream().readAllBytes(), UTF_8));
    }

    private void signal(String name) throws Exception {
        assertThat(new ProcessBuilder("kill", "-" + name, status().get("pid").asText())
                        .start()
                        .waitFor())
                .isZero();
    }

    @Test
    void signalsLogTheStatusReloadAndStop() throws Exception {
        Path config = Files.writeString(home.resolve("server.toml"), "version = 1");
        try (Program server = serve("--config", config)) {
            signal("USR1");
            Files.writeString(config, "version = 1\nlog.level = 'debug'");
            signal("HUP");
            Program.await(() -> status().get("logLevel").asText().equals("debug"));
            signal("TERM");

            Run run = server.finish();
            assertThat(run.status()).isZero();
            assertThat(run.out()).hasLineCount(1);
            assertThat(run.err()).contains("status {", "Changed: log.level", "stopped");
            assertThat(home.resolve("admin/ctl.sock")).doesNotExist();
        }
    }

    @Test
    void ctlAdministersTheOneServerOfAHome() throws Exception {
        try (Program killed = serve()) {
            killed.kill();
        }
        run("ctl", "status").failed(1, "No server is running");
        try (Program server = serve()) {
            run("serve", "--bind", "127.0.0.1", "--port", 0).failed(1, "already running");
            assertThat(run("ctl", "status", "--json")
                            .event("status")
                            .get("rooms")
                            .intValue())
                    .isZero();
            assertThat(run("ctl", "status").out()).containsPattern("players +0");
            assertThat(run("ctl", "rooms").out()).contains("There are no rooms.");
            assertThat(run("ctl", "--json", "log-level", "warn")
                            .event("log-level")
                            .get("level")
                            .asText())
                    .isEqualTo("warn");
            run("ctl", "kick", 1, 2).failed(1, "no room '1'");

            assertThat(run("ctl", "drain").status()).isZero();
            assertThat(server.finish().status()).isZero();
        }
    }
}
