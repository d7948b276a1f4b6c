package dev.evenstep.cli.terminal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.evenstep.Mode;
import dev.evenstep.Setup;
import dev.evenstep.cli.terminal.FootballKeys.Action;
import dev.evenstep.games.football.Ball;
import dev.evenstep.games.football.Football;
import dev.evenstep.games.football.Player;
import dev.evenstep.games.football.Team;
import dev.evenstep.testkit.Simulation;
import java.time.Duration;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Playing with a terminal's taps, on the real game, from a kick-off that is one's own. */
class FootballKeysTest {
    private final FootballKeys keys = new FootballKeys();
    private final Simulation<Football> match = kickOff();

    private Simulation<Football> kickOff() {
        long seed = LongStream.iterate(0, next -> next + 1)
                .filter(next -> Football.TYPE
                                .create(Setup.of(Football.TYPE.rules(), next))
                                .kickingOff()
                        == Team.RED)
                .findFirst()
                .orElseThrow();
        return Simulation.of(Football.TYPE)
                .rules(rules -> rules.withMode(Mode.AUTHORITATIVE).withSeed(seed))
                .player(0, machine -> machine.controls((game, input) -> keys.write(game, input, nanos(input.tick()))))
                .player(1, machine -> machine.controls((game, input) -> {}))
                .start();
    }

    private static long nanos(int tick) {
        return tick * 1_000_000_000L / Football.TICK_RATE;
    }

    @BeforeEach
    void awaitTheBall() {
        match.runUntil(() -> ball().carrier() == 0);
    }

    private Ball ball() {
        return match.player(0).game().ball();
    }

    private Player me() {
        return match.player(0).game().player(0);
    }

    private void send(Action action, Key.Motion motion, int thenMillis) {
        keys.key(action, motion, nanos(match.player(0).tick()));
        match.runFor(Duration.ofMillis(thenMillis));
    }

    /** What a terminal sends for a key that has just gone down and stays down. */
    private void hold(Action action, int repeats) {
        send(action, Key.Motion.TAP, 450);
        for (int i = 0; i < repeats; i++) {
            send(action, Key.Motion.TAP, 33);
        }
    }

    @Test
    void aHeldKeyRunsThroughThePauseAndStopsSoonAfterItsRepeats() {
        hold(Action.LEFT, 1);
        assertThat(me().velocityX()).isLessThan(-5);
        hold(Action.LEFT, 10);
        match.runFor(Duration.ofMillis(300));

        assertThat(me().velocityX()).isCloseTo(0, within(0.01));
    }

    @Test
    void twoKeysThatGoDownTogetherHoldADiagonal() {
        send(Action.LEFT, Key.Motion.TAP, 20);
        hold(Action.UP, 20);

        assertThat(me().velocityX()).isLessThan(-3).isCloseTo(me().velocityY(), within(0.01));
    }

    @Test
    void theOppositeKeyTurnsBackAtOnce() {
        send(Action.UP, Key.Motion.TAP, 100);
        send(Action.DOWN, Key.Motion.TAP, 300);

        assertThat(me().velocityY()).isGreaterThan(5);
    }

    @Test
    void oneTapChargesWithoutStoppingTheRunAndAnotherShoots() {
        hold(Action.LEFT, 5);
        send(Action.SHOOT, Key.Motion.TAP, 350);
        assertThat(me().charge()).isBetween(0.4, 0.6);
        assertThat(me().velocityX()).isLessThan(-3);
        send(Action.SHOOT, Key.Motion.TAP, 40);

        assertThat(ball().velocityX()).isBetween(-23.0, -18.0);
    }

    @Test
    void aTapWithoutTheBallTackles() {
        send(Action.PASS, Key.Motion.TAP, 300);
        send(Action.SHOOT, Key.Motion.TAP, 50);

        assertThat(me().isTackling()).isTrue();
    }

    @Test
    void whereReleasesAreReportedAKeyActsUntilThen() {
        send(Action.LEFT, Key.Motion.PRESS, 900);
        send(Action.SHOOT, Key.Motion.PRESS, 200);
        assertThat(me().velocityX()).isLessThan(-3);
        send(Action.LEFT, Key.Motion.RELEASE, 0);
        send(Action.SHOOT, Key.Motion.RELEASE, 200);

        assertThat(me().velocityX()).isCloseTo(0, within(0.01));
        assertThat(ball().carrier()).isEqualTo(Ball.NOBODY);
    }
}
