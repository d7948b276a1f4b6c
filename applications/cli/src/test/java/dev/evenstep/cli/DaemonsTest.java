package dev.evenstep.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import com.fasterxml.jackson.databind.JsonNode;
import dev.evenstep.net.Home;
import dev.evenstep.server.admin.AdminClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

/** The server and the log daemon as real processes, under real signals. */
@Tag("system")
@Timeout(180)
class DaemonsTest {
    private final List<ProcessHandle> spawned = new ArrayList<>();

    @TempDir
    Path home;

    @AfterEach
    void killWhatWasSpawned() {
        spawned.forEach(ProcessHandle::destroyForcibly);
        spawned.forEach(process -> process.onExit().join());
    }

    @Test
    void logdReopensOnHangUpRefusesATwinAndEndsCleanly() throws Exception {
        try (var logd = new Program(home, "logd", "--json")) {
            JsonNode listening = logd.awaitEvent("listening");
            Path socket = Path.of(listening.get("address").asText());
            assertThat(Files.getPosixFilePermissions(socket)).isEqualTo(PosixFilePermissions.fromString("rw-------"));
            try (var twin = new Program(home, "logd")) {
                twin.finish().failed(1, "already running");
            }

            Path moved = Files.move(log(), home.resolve("moved"));
            signalLogd("HUP");
            Program.await(() -> Files.exists(log()) && Files.readString(log()).contains("Reopened"));
            logd.terminate();

            assertThat(logd.finish()).extracting(Run::status, Run::err).containsExactly(0, "");
            assertThat(moved).content().contains("Started").hasLineCount(1);
            assertThat(log()).content().endsWith("Stopped.\n");
            assertThat(socket).doesNotExist();
        }
    }

    @Test
    void daemonsOutliveTheShellAndItsCtrlC() throws Exception {
        Path shellHome = home.resolve("ops");
        try (var tmux = new Tmux(home)) {
            tmux.start("ops", "shell");
            tmux.await("ops", "evenstep>");
            tmux.type("ops", "dspawn logd", "Enter");
            adopt(tmux.await("ops", "Started logd, pid \\d+:"));
            tmux.type("ops", "dspawn serve --bind 127.0.0.1 --port 0", "Enter");
            adopt(tmux.await("ops", "Started serve, pid \\d+:"));
            tmux.type("ops", "sh -c 'echo ready; exec sleep 100'", "Enter");
            tmux.await("ops", "(?m)^ready");
            tmux.type("ops", "C-c");
            tmux.await("ops", "\\^C\\s*evenstep>");
        }

        Run run = ShellTest.script(home, """
                setenv EVENSTEP_HOME ops
                cd /
                dcheck
                status --json
                dspawn logd
                ctl shutdown
                """);

        run.failed(0, "line 5: logd did not start: A log daemon is already running in ");
        assertThat(run.out())
                .contains("logd   pid " + spawned.get(0).pid() + ", answers")
                .contains("serve  pid " + spawned.get(1).pid() + ", answers")
                .contains("\"rooms\":0");
        Program.await(() -> Files.readString(shellHome.resolve("logs/evenstep.log"))
                .contains("[" + spawned.get(1).pid() + "] #2"));
    }

    @Test
    void matchesAreUnharmedWhileLogdIsKilledOrStopped() throws Exception {
        var admin = new AdminClient(Home.at(home));
        try (var first = new Program(home, "logd", "--json");
                var server = new Program(home, "serve", "--json", "--bind", "127.0.0.1", "--port", 0)) {
            String address = server.awaitEvent("listening").get("address").asText();
            Program.await(() -> admin.get("status").get("logDaemon").asBoolean());
            play(address, () -> {
                first.kill();
                Program.await(() -> !admin.get("status").get("logDaemon").asBoolean());
            });
            assertThat(admin.get("status").get("droppedLogRecords").asLong()).isZero();

            try (var second = new Program(home, "logd", "--json")) {
                second.awaitEvent("listening");
                Program.await(() -> admin.get("status").get("logDaemon").asBoolean());
                signalLogd("STOP");
                while (admin.get("status").get("droppedLogRecords").asLong() == 0) {
                    for (int i = 0; i < 100; i++) {
                        admin.post("log-level", Map.of("level", "info"));
                    }
                }
                play(address, () -> {});
                Run stopped = ShellTest.script(home, "status --json\ndcheck\n");
                long dropped = Run.json(stopped.out().lines().findFirst().orElseThrow())
                        .get("droppedLogRecords")
                        .asLong();
                assertThat(dropped).isPositive();
                assertThat(stopped.out()).containsPattern("logd +pid \\d+, does not answer");
                assertThat(stopped.status()).isEqualTo(1);

                signalLogd("CONT");
                Program.await(() -> Files.readString(log())
                        .contains("(" + admin.get("status").get("droppedLogRecords") + " in all)"));
            }
            server.terminate();
            assertThat(server.finish().err()).contains("The log daemon has gone");
        }
    }

    private void play(String address, Executable meanwhile) throws Exception {
        try (var host = new Program(
                        home.resolve("host"),
                        "host",
                        "counter",
                        "--server",
                        address,
                        "--bot",
                        "--json",
                        "--players",
                        2,
                        "--ticks",
                        240);
                var guest = Program.join(home.resolve("guest"), host.invite())) {
            guest.awaitEvent("started");
            assertDoesNotThrow(meanwhile);

            assertThat(guest.finish().end())
                    .startsWith("240 ")
                    .isEqualTo(host.finish().end());
        }
    }

    private void adopt(String started) {
        spawned.add(
                ProcessHandle.of(Long.parseLong(started.replaceAll("\\D", ""))).orElseThrow());
    }

    private Path log() {
        return home.resolve("logs/evenstep.log");
    }

    private void signalLogd(String signal) throws Exception {
        String pid = Files.readString(home.resolve("logd/pid")).strip();
        assertThat(new ProcessBuilder("sh", "-c", "kill -" + signal + " " + pid)
                        .start()
                        .waitFor())
                .isZero();
    }
}
