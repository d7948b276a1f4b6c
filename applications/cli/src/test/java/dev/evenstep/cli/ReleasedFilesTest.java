package dev.evenstep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Replays and desync reports as the release wrote them. */
class ReleasedFilesTest {
    static final Path RELEASED = Path.of("src/test/resources/released");

    @ParameterizedTest
    @CsvSource({
        "blocks-rollback.replay, 1200 539e39f5cc7d1da8",
        "blocks-switch-lockstep.replay, 2100 dd059485428e5228",
        "bomber-4.replay, 1200 9e317b32f5b1524f",
        "royale-20.replay, 600 77246ac4dc662d99",
        "football.replay, 300 null",
        "counter.replay, 600 46e11635ee7a72cb"
    })
    void aReplayVerifiesToItsTickAndHash(String name, String end) {
        Run run = Run.of("replay", "verify", RELEASED.resolve(name), "--json");

        assertThat(run.status()).as(run.toString()).isZero();
        assertThat(run.end()).isEqualTo(end);
    }

    @Test
    void aReportGivesItsTicksItsFieldsAndItsReplay(@TempDir Path folder) {
        Path replay = folder.resolve("town.replay");
        Run run = Run.of("desync", RELEASED.resolve("desync-shared-1.txt"), "--replay", replay);

        assertThat(run.status()).as(run.toString()).isZero();
        assertThat(run.out())
                .contains(
                        "town 1, standard, rollback, 2 seats, seed 1",
                        "the same at 60, different at 120",
                        "no majority",
                        "seats [1], Evenstep 0.1.0-SNAPSHOT",
                        "Fields that differ at tick 131",
                        "houses[777]: here 5, there 0");
        assertThat(Run.of("replay", "info", replay).out()).contains("town");
    }

    @Test
    void twoReportsOfOwnFieldsAreCompared() {
        Run run = Run.of(
                "desync", RELEASED.resolve("desync-private-0.txt"), RELEASED.resolve("desync-private-1.txt"), "--json");

        assertThat(run.event("field").toString())
                .contains("\"name\":\"houses[777]\"", "\"here\":\"0\",\"there\":\"5\"");
    }
}
