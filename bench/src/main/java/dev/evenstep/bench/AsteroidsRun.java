package dev.evenstep.bench;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Setup;
import dev.evenstep.games.asteroids.Asteroids;
import dev.evenstep.games.asteroids.Rock;
import dev.evenstep.state.GameStepper;
import dev.evenstep.testkit.Conditions;
import dev.evenstep.testkit.Player;
import dev.evenstep.testkit.Simulation;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Plays {@code asteroids} in the simulator, and compares each frame of a spectator's with an offline run at the time that it draws.
 *
 * @param positionErrors for each rock in each frame, the largest error of a coordinate; sorted
 * @param rotationErrors the same for the components of its quaternion
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record AsteroidsRun(
        double wireBytesPerSecond, double collisionsPerSecond, double[] positionErrors, double[] rotationErrors) {
    /** All 250 rocks take more than one view's share of the budget. */
    private static final int WARM_UP_TICKS = 120;

    private static final int AXES = 3;

    static AsteroidsRun on(Conditions link, long seed, int ticks) {
        var match =
                Simulation.of(Asteroids.TYPE).link(link).seed(seed).onServer().start();
        Player<Asteroids> watcher =
                match.join(machine -> machine.framesPerSecond(144).options().spectate(Duration.ZERO));
        Setup setup = Setup.of(match.player(0).net().setup().rules(), seed);
        Asteroids offline = Asteroids.TYPE.create(setup);
        var stepper = new GameStepper(Asteroids.TYPE.info(), setup);
        Map<Integer, double[]> earlier = Map.of();
        Map<Integer, double[]> later = valuesById(offline);
        DoubleStream.Builder positions = DoubleStream.builder();
        DoubleStream.Builder rotations = DoubleStream.builder();
        match.runUntilTick(WARM_UP_TICKS);
        Duration began = match.time();
        long bytesBefore = match.player(0).inbound().sentWireBytes();
        int stepped = 0;
        while (watcher.tick() < WARM_UP_TICKS + ticks) {
            match.runFor(Duration.ofMillis(7));
            for (; stepped <= watcher.tick(); stepped++) {
                stepper.step(offline, stepped);
                earlier = later;
                later = valuesById(offline);
            }
            Map<Integer, double[]> drawn = valuesById(watcher.game());
            for (int id : later.keySet()) {
                double[] errors = errors(
                        requireNonNull(drawn.get(id)),
                        requireNonNull(earlier.get(id)),
                        requireNonNull(later.get(id)),
                        watcher.net().alpha());
                positions.add(Arrays.stream(errors, 0, AXES).max().orElseThrow());
                rotations.add(Arrays.stream(errors, AXES, errors.length).max().orElseThrow());
            }
        }
        double seconds = match.time().minus(began).toNanos() / 1e9;
        return new AsteroidsRun(
                (match.player(0).inbound().sentWireBytes() - bytesBefore) / seconds,
                60.0 * offline.collisions() / stepped,
                positions.build().sorted().toArray(),
                rotations.build().sorted().toArray());
    }

    private static Map<Integer, double[]> valuesById(Asteroids game) {
        var values = new HashMap<Integer, double[]>();
        for (Rock rock : game.entities()) {
            double[] turn = rock.rotation();
            values.put(rock.id(), new double[] {rock.x(), rock.y(), rock.z(), turn[0], turn[1], turn[2], turn[3]});
        }
        return values;
    }

    /** A quaternion and its negative are the same rotation. */
    private static double[] errors(double[] drawn, double[] earlier, double[] later, double share) {
        double sign = Math.signum(IntStream.range(AXES, drawn.length)
                .mapToDouble(i -> drawn[i] * earlier[i])
                .sum());
        var errors = new double[drawn.length];
        Arrays.setAll(
                errors,
                i -> Math.abs((i < AXES ? 1 : sign) * drawn[i] - (earlier[i] + share * (later[i] - earlier[i]))));
        return errors;
    }

    static double percentile(double[] sorted, double percent) {
        return sorted[(int) ((sorted.length - 1) * percent / 100)];
    }
}
