package dev.evenstep.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** It needs libfaketime and gcc. */
@Tag("system")
@Timeout(60)
class WallClockTest {
    @TempDir
    Path folder;

    @Test
    void nobodyDropsWhenTheWallClockJumpsAnHour() throws Exception {
        Path waits = folder.resolve("real-waits.so");
        assertThat(new ProcessBuilder("gcc", "-shared", "-fPIC", "-o", waits.toString(), "src/test/c/real-waits.c")
                        .start()
                        .waitFor())
                .isZero();
        Path offset = Files.writeString(folder.resolve("offset"), "+0");
        Map<String, String> faked = Map.of(
                "LD_PRELOAD",
                waits + " /usr/$LIB/faketime/libfaketimeMT.so.1",
                "FAKETIME_TIMESTAMP_FILE",
                offset.toString(),
                "FAKETIME_CACHE_DURATION",
                "1",
                "FAKETIME_DONT_FAKE_MONOTONIC",
                "1");
        Path replay = folder.resolve("match.replay");
        try (var host = new Program(
                        folder.resolve("host"),
                        faked,
                        "host",
                        "counter",
                        "--bot",
                        "--json",
                        "--bind",
                        "127.0.0.1",
                        "--port",
                        0,
                        "--ticks",
                        600,
                        "--record",
                        replay);
                var guest = new Program(folder.resolve("guest"), faked, "join", host.invite(), "--bot", "--json")) {
            for (int hours : new int[] {1, -1}) {
                Program.await(() -> Run.of("replay", "verify", replay)
                        .out()
                        .matches("(?s)Verified to tick " + (hours > 0 ? "[1-9]" : "[3-6]\\d\\d") + ".*"));
                Files.writeString(offset, "%+d".formatted(3600 * hours));
                assertThat(secondsAhead(faked)).isCloseTo(3600L * hours, within(60L));
            }

            assertThat(host.finish().err()).isEmpty();
            assertThat(host.finish().end())
                    .startsWith("600 ")
                    .isEqualTo(guest.finish().end());
        }
    }

    /** Shows that the library is really there, and reads the offset. */
    private static long secondsAhead(Map<String, String> faked) throws IOException {
        var date = new ProcessBuilder("date", "+%s");
        date.environment().putAll(faked);
        return Long.parseLong(new String(date.start().getInputStream().readAllBytes(), UTF_8).strip())
                - Instant.now().getEpochSecond();
    }
}
