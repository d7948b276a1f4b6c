package dev.evenstep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the commands make of {@code --games} and of the options for servers, before any socket is opened. */
class ServerOptionsTest {
    @TempDir
    Path folder;

    @Test
    void aJarGivesItsOwnGamesOnly() throws IOException {
        Path jar = GameJar.build(folder, "Tally");
        Path replay = folder.resolve("tally.replay");
        assertThat(GameCatalog.load(List.of(jar)))
                .extracting(type -> type.info().name())
                .containsExactly("tally");

        Run sim = Run.of("sim", "tally", "--games", jar, "--ticks", 60, "--record", replay, "--json");
        assertThat(Run.of("replay", "verify", replay, "--games", jar, "--json").end())
                .isEqualTo("60 " + sim.events("ended").get(0).get("hash").asText());
        Run.of("replay", "verify", replay).failed(1, "--games");
    }

    @Test
    void aBadJarIsOneLine() throws IOException {
        Run.of("sim", "tally", "--games", folder.resolve("none.jar")).failed(1, "There is no file");
        Run.of("sim", "tally", "--games", GameJar.build(folder, "")).failed(1, "has no game");
        Run.of("sim", "tally", "--games", GameJar.build(folder, "Absent")).failed(1, "Absent not found");
        Run.of("sim", "tally", "--games", folder.resolve("Tally.java")).failed(1, "cannot be read as a jar");
    }

    @Test
    void optionsThatCannotGoTogetherAreBadUsage() {
        Run.of("host", "counter", "--bot", "--server", "127.0.0.1", "--bind", "127.0.0.1")
                .failed(2, "cannot go with --server");
        Run.of("host", "counter", "--bot", "--listed", "--bind", "127.0.0.1").failed(2, "need --server");
        Run.of("host", "counter", "--bot", "--upnp", "--server", "127.0.0.1").failed(2, "--upnp and --lan cannot go");
        Run.of("host", "counter", "--bot", "--lan", "--server", "127.0.0.1").failed(2, "--upnp and --lan cannot go");
        Run.of("browse", "127.0.0.1", "--lan").failed(2, "either an ADDRESS or --lan");
        Run.of("join", "--bot").failed(2, "either an INVITE or --quick");
        Run.of("browse", "127.0.0.1/K7QM2").failed(2, "has a room code");
        Run.of("load", "127.0.0.1", "counter", "--clients", 5, "--players", 2).failed(2, "multiple of the 2");
    }
}
