package dev.evenstep.examples.pong;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Controls;
import dev.evenstep.testkit.Determinism;
import dev.evenstep.testkit.Direction;
import dev.evenstep.testkit.Profile;
import dev.evenstep.testkit.Simulation;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class PongTest {
    /** Follows the ball, but dozes for one second in three. */
    private static final Controls<Pong> BOT = (game, input) -> {
        float gap = game.court.y - game.court.paddles[input.seat()];
        input.putByte(input.tick() % 180 < 60 ? 0 : (int) Math.signum(gap));
    };

    @Test
    void bothPlayersSeeTheSameResultOnABadLink() {
        var match = Simulation.of(Pong.TYPE)
                .link(Profile.AWFUL)
                .everyPlayer(machine -> machine.controls(BOT))
                .rules(rules -> rules.withTickLimit(20_000))
                .start();
        match.runUntilTick(300);
        match.player(1).outage(Duration.ofSeconds(2), Direction.BOTH);
        match.runToEnd();

        assertThat(match.player(1).stats().resimulatedTicks()).isPositive();
        assertThat(match.player(0).game().court.scores)
                .contains(Court.GOAL)
                .isEqualTo(match.player(1).game().court.scores);
    }

    @Test
    void isDeterministic() {
        Determinism.check(Pong.TYPE);
    }
}
