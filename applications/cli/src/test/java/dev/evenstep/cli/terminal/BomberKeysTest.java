package dev.evenstep.cli.terminal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.evenstep.Setup;
import dev.evenstep.games.bomber.Bomber;
import dev.evenstep.games.bomber.Player;
import dev.evenstep.games.bomber.Tile;
import dev.evenstep.testkit.Simulation;
import java.time.Duration;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Walking with a terminal's taps, on the real game. */
class BomberKeysTest {
    private static final long TICK_NANOS = 1_000_000_000 / 60;
    private static final int RUN = 5;

    private final BomberKeys keys = new BomberKeys();

    /** A round in which seat 0 has {@link #RUN} free tiles to its right. */
    private Simulation<Bomber> round(int delay) {
        long seed = LongStream.iterate(0, next -> next + 1)
                .filter(next -> hasRun(Bomber.TYPE.create(Setup.of(Bomber.TYPE.rules(), next))))
                .findFirst()
                .orElseThrow();
        var match = Simulation.of(Bomber.TYPE)
                .rules(rules -> rules.withSeed(seed))
                .delay(delay)
                .player(
                        0,
                        machine -> machine.controls((game, input) ->
                                input.putByte(keys.read(game, 0, input.delay(), game.ticksLeft() * -TICK_NANOS))))
                .player(1, machine -> machine.controls((game, input) -> input.putByte(0)))
                .start();
        match.runUntilTick(130);
        return match;
    }

    private static boolean hasRun(Bomber game) {
        Player player = game.player(0);
        return IntStream.rangeClosed(1, RUN)
                .allMatch(step -> game.arena().tile(player.column() + step, player.row()) == Tile.FLOOR);
    }

    private void send(Simulation<Bomber> match, int key, Key.Motion motion, int thenMillis) {
        keys.key(key, motion, match.player(0).game().ticksLeft() * -TICK_NANOS);
        match.runFor(Duration.ofMillis(thenMillis));
    }

    private static double tilesWalked(Simulation<Bomber> match) {
        return (double) match.player(0).game().player(0).x() / Player.UNITS - 1;
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 2, 8})
    void eachTapIsOneTile(int delay) {
        var match = round(delay);
        send(match, Bomber.RIGHT, Key.Motion.TAP, 150);
        send(match, Bomber.RIGHT, Key.Motion.TAP, 1000);
        assertThat(tilesWalked(match)).isEqualTo(2);

        send(match, Bomber.RIGHT, Key.Motion.TAP, 100);
        send(match, Bomber.LEFT, Key.Motion.TAP, 1000);
        assertThat(tilesWalked(match)).as("after turning back").isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 8})
    void aHeldKeyWalksOnAndStopsOnTheNextTile(int delay) {
        var match = round(delay);
        send(match, Bomber.RIGHT, Key.Motion.TAP, 400);
        for (int repeat = 0; repeat < 14; repeat++) {
            send(match, Bomber.RIGHT, Key.Motion.TAP, 33);
        }
        match.runFor(Duration.ofSeconds(2));

        assertThat(tilesWalked(match)).isEqualTo(3);
    }

    @Test
    void aReleaseStopsAtOnce() {
        var match = round(2);
        send(match, Bomber.RIGHT, Key.Motion.PRESS, 500);
        send(match, Bomber.RIGHT, Key.Motion.RELEASE, 1000);

        assertThat(tilesWalked(match)).isCloseTo(1.5, within(0.1));
    }
}
