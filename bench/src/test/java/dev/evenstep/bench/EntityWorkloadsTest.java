package dev.evenstep.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.games.asteroids.Rock;
import dev.evenstep.testkit.GameClassLoader;
import dev.evenstep.testkit.Profile;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The targets of the two workloads that do not depend on the machine, over shorter runs than the benchmarks'. */
class EntityWorkloadsTest {
    @Test
    void withoutLossEveryRockInEveryFrameIsWithinItsPrecision() {
        AsteroidsRun run = AsteroidsRun.on(Profile.rtt(40), 5, 480);

        assertThat(run.positionErrors()).hasSizeGreaterThan(250 * 1000);
        assertThat(AsteroidsRun.percentile(run.positionErrors(), 100)).isLessThanOrEqualTo(Rock.POSITION_PRECISION);
        assertThat(AsteroidsRun.percentile(run.rotationErrors(), 100)).isLessThanOrEqualTo(Rock.ROTATION_PRECISION);
    }

    @ParameterizedTest
    @ValueSource(strings = {"wifi", "far"})
    @Tag("system")
    @Tag("clockless")
    void aimedShotsHitAndMonstersMoveSmoothlyAndVanishSoon(String link, @TempDir Path folder) throws Exception {
        try (GameClassLoader woven = WovenBenchmarks.weave(folder)) {
            Map<String, Double> run = WovenBenchmarks.call(woven, ShooterRuns.class, "onLink", link, 8, 1800);

            assertThat(run.get("seen")).isGreaterThan(100);
            assertThat(run.get("mostBytes")).isLessThan(8_000);
            assertThat(run.get("shots")).isGreaterThan(800);
            assertThat(run.get("hitPercent")).isGreaterThanOrEqualTo(99);
            assertThat(run.get("stillPercent")).isLessThan(1);
            assertThat(run.get("slowestRemovalMillis")).isLessThan(run.get("delayMillis") + run.get("roundTripMillis"));
        }
    }
}
