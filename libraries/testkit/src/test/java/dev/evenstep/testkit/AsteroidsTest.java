package dev.evenstep.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Mode;
import dev.evenstep.games.asteroids.Asteroids;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class AsteroidsTest {
    private static final int TICKS = 900;

    @Test
    void aClientOnBroadbandGetsUnder7500BytesASecondAndTheProfileSaysOfWhat() {
        var profile = new ByteProfile();
        var match = Simulation.of(Asteroids.TYPE)
                .link(Profile.BROADBAND)
                .rules(rules -> rules.withTickLimit(TICKS))
                .player(1, machine -> machine.profile(profile))
                .start();
        match.runToEnd();

        long received = match.player(1).inbound().sentWireBytes();
        assertThat(received * 60.0 / TICKS).isLessThan(7_500);
        assertThat(profile.rows())
                .extracting(row -> row.type() + "." + row.field())
                .contains("Rock.x", "Rock.rotation", "Rock.scale");
        assertThat(profile.rows().stream().mapToDouble(ByteProfile.Row::bytes).sum())
                .isBetween(received / 3.0, received * 0.9);
    }

    @ParameterizedTest
    @EnumSource(names = {"ELECTED", "ROLLBACK"})
    void itsHandWrittenStatePlaysInTheOtherModesWithALateJoiner(Mode mode) {
        var match = Simulation.of(Asteroids.TYPE)
                .link(Profile.WIFI)
                .rules(rules -> rules.withMode(mode).withTickLimit(360))
                .start();
        match.runUntilTick(100);
        Player<Asteroids> watcher = match.join(machine -> machine.options().spectate(Duration.ZERO));
        match.runToEnd();

        assertThat(watcher.ending().tick()).isEqualTo(360);
        assertThat(watcher.game().entities().size()).isEqualTo(250);
    }
}
