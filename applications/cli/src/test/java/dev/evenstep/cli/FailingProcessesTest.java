package dev.evenstep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Ending;
import dev.evenstep.GameType;
import dev.evenstep.Mode;
import dev.evenstep.Options;
import dev.evenstep.Setup;
import dev.evenstep.games.counter.Counter;
import dev.evenstep.net.Evenstep;
import dev.evenstep.net.Home;
import dev.evenstep.net.Invite;
import dev.evenstep.net.Network;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Real processes whose match, or whose way into one, goes wrong. */
@Timeout(120)
@Tag("system")
class FailingProcessesTest {
    @TempDir
    Path folder;

    @Test
    void aForkedClientIsCaught() throws Exception {
        GameType<Counter> forked = GameType.builder(
                        "counter", (Setup setup) -> Counter.TYPE.create(Setup.of(setup.rules(), setup.seed() + 1)))
                .input(Counter.TYPE.info().input())
                .modes(Counter.TYPE.info().modes().toArray(Mode[]::new))
                .seats(1, 64)
                .build();
        try (var host = Program.host(folder, "counter");
                var guest = Evenstep.join(
                        Invite.parse(host.invite()),
                        forked,
                        Counter.TYPE.bot(),
                        new Options(),
                        Network.defaults().withHome(Home.at(folder)))) {
            Program.await(() -> {
                guest.update();
                return guest.ending().isPresent();
            });

            assertThat(guest.ending().orElseThrow().reason()).isEqualTo(Ending.Reason.DESYNC);
            assertThat(host.finish().event("ended").get("reason").asText()).isEqualTo("desync");
            host.finish().failed(1, "differ");
            assertThat(host.finish().event("desync").get("blamed").isNull()).isTrue();
            assertThat(host.finish().event("desync").get("tick").asInt()).isPositive();
            assertThat(Path.of(host.finish().event("report").get("path").asText()))
                    .isNotEmptyFile();
        }
    }

    @Test
    void aKilledHostIsLostAndLeavesAReadableReplay() throws Exception {
        Path replay = folder.resolve("killed.replay");
        try (var host = Program.host(folder.resolve("host"), "blocks", "--record", replay);
                var guest = Program.join(folder.resolve("guest"), host.invite())) {
            Program.await(() -> Run.of("replay", "verify", replay).out().matches("(?s)Verified to tick [1-9].*"));
            host.kill();

            assertThat(guest.finish().event("ended").get("reason").asText()).isEqualTo("host-lost");
            guest.finish().failed(1, "127.0.0.1");
            assertThat(Run.of("replay", "verify", replay, "--json")
                            .event("ended")
                            .get("reason")
                            .asText())
                    .isEqualTo("unfinished");
        }
    }

    @Test
    void eachRefusalIsOneLine() throws Exception {
        try (var host = Program.host(folder, "counter", "--bots", 1);
                var taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Invite invite = Invite.parse(host.invite());
            String otherCode = invite.code().text().equals("AAAAA") ? "BBBBB" : "AAAAA";

            refused(invite.toString(), "room-full", "no free seat");
            refused(invite.toString().replace("/" + invite.code(), "/" + otherCode), "no-such-room", otherCode);
            refused(invite.toString().replace(invite.pin().orElseThrow(), "A".repeat(26)), "wrong-key", "new invite");
            try (var second = new Program(
                    folder, "host", "counter", "--bot", "--bind", "127.0.0.1", "--port", taken.getLocalPort())) {
                second.finish().failed(1, "" + taken.getLocalPort());
            }
            host.kill();
            refused(invite.toString(), "unreachable", "Nothing is listening");
        }
    }

    private void refused(String invite, String reason, String cause) throws Exception {
        try (var guest = Program.join(folder.resolve("guest"), invite)) {
            guest.finish().failed(1, cause);
            assertThat(guest.finish().event("refused").get("reason").asText()).isEqualTo(reason);
        }
    }

    @Test
    void aPersonNeedsATerminal() throws Exception {
        try (var host = new Program(folder, "host", "blocks", "--bind", "127.0.0.1", "--port", 0)) {
            host.finish().failed(1, "--bot");
        }
    }
}
