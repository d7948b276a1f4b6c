package dev.evenstep.examples.shooter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.evenstep.Mode;
import dev.evenstep.testkit.Determinism;
import dev.evenstep.testkit.Profile;
import dev.evenstep.testkit.Simulation;
import dev.evenstep.testkit.Swarm;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ShooterTest {
    private static final int SEEDS = Integer.getInteger("evenstep.seeds", 100);

    @ParameterizedTest
    @EnumSource(names = {"AUTHORITATIVE", "ELECTED", "ROLLBACK"})
    void botsScoreAndEveryoneEndsWithTheSameScores(Mode mode) {
        var match = Simulation.of(Shooter.TYPE)
                .link(Profile.WIFI)
                .rules(rules -> rules.withSeats(3).withMode(mode).withTickLimit(600))
                .start();
        match.runToEnd();

        assertThat(match.player(0).ending().tick()).isEqualTo(600);
        assertThat(IntStream.of(match.player(0).game().scores).sum()).isPositive();
        assertThat(match.player(2).game().scores).isEqualTo(match.player(0).game().scores);
    }

    @Test
    @Tag("system")
    @Tag("clockless")
    void isDeterministic() {
        Determinism.of(Shooter.TYPE).ticks(600).check();
    }

    @Test
    @Tag("system")
    @Tag("clockless")
    @Timeout(3600)
    void outlivesTheSwarmsFaults() {
        LongStream.rangeClosed(1, SEEDS)
                .parallel()
                .forEach(seed -> assertThatCode(() -> Swarm.run(Shooter.TYPE, seed))
                        .as("seed %d", seed)
                        .doesNotThrowAnyException());
    }
}
