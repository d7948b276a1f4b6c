package dev.evenstep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real processes on real sockets. */
@Timeout(120)
class ProcessesTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"rollback", "lockstep"})
    @Tag("system")
    void bothSidesAndBothRecordingsEndAlike(String mode) throws Exception {
        Path first = folder.resolve("host.replay");
        Path second = folder.resolve("guest.replay");
        try (var host = Program.host(
                        folder.resolve("host"), "blocks", "--mode", mode, "--ticks", 150, "--record", first);
                var guest = Program.join(
                        folder.resolve("guest"),
                        " '" + host.invite().toLowerCase(Locale.ROOT) + "' ",
                        "--record",
                        second)) {
            List<Run> runs = List.of(
                    host.finish(),
                    guest.finish(),
                    Run.of("replay", "verify", first, "--json"),
                    Run.of("replay", "verify", second, "--json"));

            assertThat(runs).extracting(Run::status).containsOnly(0);
            assertThat(runs).extracting(Run::err).containsOnly("");
            assertThat(runs)
                    .extracting(Run::end)
                    .containsOnly(runs.get(0).end())
                    .first()
                    .asString()
                    .startsWith("150 ");
            assertThat(runs.get(1).event("started").get("seat").asInt()).isEqualTo(1);
            assertThat(runs.get(0).event("ended").get("sentPackets").asInt()).isGreaterThan(50);
        }
    }

    @Test
    @Tag("system")
    void spectatorsNeedNoTerminalAndEndAsThePlayersDo() throws Exception {
        try (var host = Program.host(folder.resolve("host"), "bomber", "--spectate", "--bots", 1, "--ticks", 120);
                var watcher = new Program(folder.resolve("watcher"), "join", host.invite(), "--spectate", "--json");
                var guest = Program.join(folder.resolve("guest"), host.invite())) {
            Run played = guest.finish();
            assertThat(played.event("ended").get("seat").asInt()).isEqualTo(1);

            for (Run watched : List.of(host.finish(), watcher.finish())) {
                assertThat(watched.status()).as(watched.toString()).isZero();
                assertThat(watched.event("started").get("seat").isNull()).isTrue();
                assertThat(watched.event("ended").get("seat").isNull()).isTrue();
                assertThat(watched.end()).isEqualTo(played.end()).startsWith("120 ");
            }
        }
    }

    @Test
    @Tag("system")
    void aSignalLeavesTheMatchProperly() throws Exception {
        try (var host = Program.host(folder.resolve("host"), "counter");
                var guest = Program.join(folder.resolve("guest"), host.invite())) {
            guest.awaitEvent("started");
            guest.terminate();

            assertThat(guest.finish().event("ended").get("reason").asText()).isEqualTo("left");
            assertThat(host.finish().event("ended").get("reason").asText()).isEqualTo("left");
            assertThat(host.finish().status()).isZero();
        }
    }

    @Test
    @Tag("system")
    void theDemoWithoutATerminalPrintsPlainLines() throws Exception {
        try (var demo = new Program(folder, "demo", "--ticks", 320)) {
            assertThat(demo.finish().status()).isZero();
            assertThat(demo.finish().out())
                    .contains("tick   300")
                    .doesNotContain("\u001b")
                    .endsWith("Both sides agree." + System.lineSeparator());
        }
    }
}
