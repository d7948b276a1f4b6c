package dev.evenstep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(90)
@Tag("system")
class RejoinTest {
    @TempDir
    Path folder;

    @Test
    void aKilledGuestThatIsStartedAgainPlaysOnInItsSeat() throws Exception {
        Path replay = folder.resolve("match.replay");
        Path home = folder.resolve("guest");
        // A duel waits for its players, so a slow restart cannot miss the end.
        try (var host = Program.host(folder.resolve("host"), "counter", "--ticks", 480, "--record", replay);
                var killed = Program.join(home, host.invite())) {
            int seat = killed.awaitEvent("started").get("seat").asInt();
            Program.await(() -> Attendance.isUnderWay(replay));
            killed.kill();

            try (var again = Program.join(home, host.invite())) {
                Run guest = again.finish();

                assertThat(guest.event("started").get("seat").asInt()).isEqualTo(seat);
                assertThat(guest.event("started").get("tick").asInt()).isPositive();
                assertThat(guest.end())
                        .startsWith("480 ")
                        .isEqualTo(host.finish().end());
                assertThat(guest.status()).isZero();
                assertThat(Attendance.of(replay, seat).playedAtTheEnd()).isTrue();
                assertThat(home.resolve("tokens")).isEmptyDirectory();
            }
        }
    }
}
