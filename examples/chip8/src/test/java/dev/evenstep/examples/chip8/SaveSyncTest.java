package dev.evenstep.examples.chip8;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.GameType;
import dev.evenstep.Netplay;
import dev.evenstep.testkit.Machine;
import dev.evenstep.testkit.Simulation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SaveSyncTest {
    /** Adds 1 to its first flag in each match. */
    private static final GameType<Chip8> COUNTER =
            Chip8.type(Assembler.assemble("LD V0, R\nADD V0, 1\nLD R, V0\nend: JP end"), Quirks.VIP, 4);

    @TempDir
    Path folder;

    /** A player who has a save file. */
    private final class Saver {
        final Path path;
        final SaveFile file;
        final SaveSync sync;

        Saver(String name, int count) throws IOException {
            path = Files.write(folder.resolve(name), flags(count));
            file = new SaveFile(path, Runnable::run, Assertions::fail);
            file.load();
            sync = new SaveSync(file);
        }

        void enter(Machine<Chip8> machine) {
            machine.options().ownerSetup(file.flags()).events(sync);
        }
    }

    private static byte[] flags(int count) {
        return new byte[] {(byte) count, 0, 0, 0, 0, 0, 0, 0};
    }

    private static Simulation<Chip8> start(Saver host, Saver guest) {
        return Simulation.of(COUNTER)
                .rules(rules -> rules.withTickLimit(240))
                .player(0, host::enter)
                .player(1, guest::enter)
                .start();
    }

    private static void playToTheLobby(Simulation<Chip8> match, List<Saver> savers) {
        match.runUntil(() -> {
            for (int player = 0; player < savers.size(); player++) {
                savers.get(player).sync.update(match.player(player).net());
            }
            return match.players().stream().allMatch(player -> player.net().phase() == Netplay.Phase.LOBBY);
        });
    }

    @Test
    void aRematchStartsFromTheFlagsThatTheLastMatchSaved() throws IOException {
        var host = new Saver("host", 10);
        var guest = new Saver("guest", 50);
        Simulation<Chip8> match = start(host, guest);
        playToTheLobby(match, List.of(host, guest));

        match.startMatch();
        playToTheLobby(match, List.of(host, guest));

        assertThat(host.path).hasBinaryContent(flags(12));
        assertThat(guest.path).hasBinaryContent(flags(50));
    }

    @Test
    void aGuestSavesNothingEvenIfItsFlagsAreTheHosts() throws IOException {
        var host = new Saver("host", 10);
        var guest = new Saver("guest", 10);

        playToTheLobby(start(host, guest), List.of(host, guest));

        assertThat(host.path).hasBinaryContent(flags(11));
        assertThat(guest.path).hasBinaryContent(flags(10));
    }
}
