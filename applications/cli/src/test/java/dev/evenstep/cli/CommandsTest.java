package dev.evenstep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The commands that need no socket. */
class CommandsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "sim chess|There are: blocks, bomber",
                "sim blocks --rule tennis|It has: garbage",
                "sim blocks --players 3|must be 2, not 3",
                "sim counter --net dialup|There are: awful",
                "sim counter --delay 31|from 0 to 30",
                "sim counter --delay soon|'auto'",
                "sim counter --window 31|from 0 to 30",
                "sim counter --mode lockstep --window 3|0 in lockstep",
                "sim counter --ticks 0|number of ticks",
                "sim counter --ticks many|--ticks",
                "sim counter --nett wifi|--nett",
                "host blocks --json|needs --bot",
                "host blocks --bot --bots 2|number of bots",
                "host blocks --bot --port 70000|70000",
                "host blocks --bot --spectate --bots 3|from 0 to 2",
                "host blocks --bot --spectator-delay 5|needs --spectate",
                "host blocks --json --spectate --spectator-delay 121|from 0 to 120",
                "host blocks --json --spectate --spectator-delay 5 --bots 1|play live",
                "join K7QM2 --bot|address",
                "hots blocks|no command 'hots'. There are: demo, host",
                "replay a.replay|There are: info, play, verify",
                "help hots|no command 'hots'. There are: demo, host",
                "help replay plya|There are: info, play, verify",
                "host --hlep|Unknown option: '--hlep'",
                "host blocks --player 3|Is it --players?",
                "host blocks royale|'royale' is an argument too many. It takes GAME, and options",
                "load counter|It takes ADDRESS GAME",
                "host --server blocks|--server took 'blocks' as its ADDRESS",
                "serve --bind 127.0.0.1:7420|A port goes in --port",
                "host football --bot --bots 200|With 8 players",
                "hots blocks --bot|no command 'hots'",
                "replay|subcommand"
            })
    void badUsageIsOneLineAndStatusTwo(String line, String cause) {
        Run.of((Object[]) line.split(" ", -1)).failed(2, cause);
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void playWithoutADisplayNamesTheTerminal(@TempDir Path home) throws Exception {
        try (var play = new Program(home, Map.of("DISPLAY", "", "WAYLAND_DISPLAY", ""), "play")) {
            play.finish().failed(1, "no display to open a window on. Use 'evenstep play --terminal'");
        }
    }

    @Test
    void aGameThatIsNotWovenIsRefusedBeforeItsRoomOpens() throws IOException {
        Run.of(
                        "host",
                        "tally",
                        "--games",
                        GameJar.buildWithoutFields(folder),
                        "--bot",
                        "--bind",
                        "127.0.0.1",
                        "--port",
                        0)
                .failed(1, "Tally has no fields() and is not woven");
    }

    @Test
    void helpFindsACommandOfACommand() {
        assertThat(Run.of("help", "Replay", "play").out()).startsWith("Usage: evenstep replay play");
        assertThat(Run.of("help", "host", "blocks").out()).startsWith("Usage: evenstep host");
    }

    @Test
    void aSeedGivesTheSameRunInAnyLetterCase() {
        Run run =
                Run.of("sim", "blocks", "--net", "awful", "--mode", "rollback", "--seed", 5, "--ticks", 600, "--json");

        assertThat(run.events("ended"))
                .hasSize(2)
                .allMatch(ended -> ended.get("resimulatedTicks").asInt() > 0);
        assertThat(Run.of(
                        "SIM", "Blocks", "--net", "AWFUL", "--mode", "Rollback", "--seed", 5, "--ticks", 600, "--json"))
                .isEqualTo(run);
    }

    @Test
    void aFaultScriptIsObeyedOrRefusedWithItsLine() throws IOException {
        Path script = Files.writeString(folder.resolve("faults"), "drop sends 100-160 from seat 1\n");
        assertThat(Run.of("sim", "counter", "--ticks", 600, "--faults", script, "--json")
                        .events("ended")
                        .get(0)
                        .get("stalledTicks")
                        .asInt())
                .isGreaterThan(30);

        Run.of("sim", "counter", "--faults", Files.writeString(script, "drop send 1\nexplode\n"))
                .failed(2, "line 2");
        Run.of("sim", "counter", "--faults", folder.resolve("none")).failed(1, "There is no file");
    }

    @Test
    void recordingKeepsWhatWasThere() throws IOException {
        Path file = Files.writeString(folder.resolve("match.replay"), "precious");
        Run run = Run.of("sim", "blocks", "--ticks", 200, "--record", file);

        assertThat(folder.resolve("match-1.replay")).hasContent("precious");
        assertThat(run.err()).contains("match-1.replay");
        assertThat(Run.of("replay", "info", file).out()).contains("blocks", "Player 1, Player 2", "200 ticks (0:03)");
    }

    @Test
    void aDamagedReplayIsOneLine() throws IOException {
        Path file = folder.resolve("match.replay");
        Run.of("sim", "blocks", "--ticks", 600, "--record", file);
        byte[] bytes = Files.readAllBytes(file);

        Run.of("replay", "verify", Files.write(file, Arrays.copyOf(bytes, bytes.length - 5)))
                .failed(1, "damaged after tick 600");
        bytes[bytes.length / 2] ^= 1;
        Run.of("replay", "verify", Files.write(file, bytes)).failed(1, "damaged after tick");
        bytes[9] = 99;
        Run.of("replay", "info", Files.write(file, bytes)).failed(1, "format version 99");
        Run.of("replay", "play", Files.writeString(file, "")).failed(1, "not an Evenstep replay");
        Run.of("replay", "verify", folder).failed(1, "is a folder");
    }
}
