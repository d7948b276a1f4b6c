package dev.evenstep.examples.crates;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.testkit.Determinism;
import dev.evenstep.testkit.Profile;
import dev.evenstep.testkit.Simulation;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class CratesTest {
    @Test
    void twoBotsPlayToOneResultOnABadLink() {
        var match = Simulation.of(Crates.TYPE)
                .link(Profile.WIFI)
                .rules(rules -> rules.withTickLimit(600))
                .start();
        match.runToEnd();

        assertThat(match.player(1).stats().resimulatedTicks()).isPositive();
        assertThat(match.player(0).game().crates).isNotEmpty();
        assertThat(match.player(0).ending().tick()).isEqualTo(600);
        assertThat(match.player(0).ending()).isEqualTo(match.player(1).ending());
    }

    @Test
    @Tag("system")
    @Tag("clockless")
    void isDeterministic() {
        Determinism.of(Crates.TYPE).ticks(600).check();
    }
}
