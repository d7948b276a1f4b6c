package samples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.evenstep.Events;
import dev.evenstep.Mode;
import dev.evenstep.Netplay;
import dev.evenstep.Smoothing;
import dev.evenstep.Viewing;
import dev.evenstep.state.StateHash;
import dev.evenstep.testkit.Profile;
import dev.evenstep.testkit.Simulation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import org.dyn4j.dynamics.Body;
import org.dyn4j.geometry.Transform;

/** Smoothing, run-ahead and instant replays of woven games. They name the games' classes, so they are loaded beside the woven copies. */
public final class DrawingScenes {
    private static final Duration FRAME = Duration.ofNanos(1_000_000_000 / 60);

    private DrawingScenes() {}

    public static void theBodiesOfAPhysicsEngineAreSmoothedAndForgottenWhenRemoved(Mode mode) {
        var match = Simulation.of(Dyn4jStack.TYPE)
                .link(Profile.FAR)
                // A delay that followed the link might leave only corrections that are as small as the game's own
                // jolts.
                .delay(2)
                .rules(rules -> rules.withMode(mode))
                .player(1, machine -> machine.options().runAhead(2))
                .start();
        var smoothing = new Smoothing<Dyn4jStack>(1, (game, marks) -> {
            for (Body body : game.world.getBodies()) {
                Transform at = body.getTransform();
                marks.mark(body, at.getTranslationX(), at.getTranslationY()).radians(at.getRotationAngle());
            }
        });
        Netplay<Dyn4jStack> net = match.player(1).net();
        match.runUntilTick(10);
        Body rival = net.game().bobs.get(0);
        Body firstBall = net.game().balls.element();
        var raw = new ArrayList<Double>();
        var drawn = new ArrayList<Double>();
        while (net.tick() < 180) {
            match.runFor(FRAME);
            smoothing.update(net);
            raw.add(rival.getTransform().getRotationAngle());
            drawn.add((double) smoothing.of(rival).angle());
        }

        assertThat(greatestAcceleration(drawn)).isLessThan(greatestAcceleration(raw) / 2);
        assertThat((double) smoothing.of(rival).x())
                .isCloseTo(rival.getTransform().getTranslationX(), within(0.3));
        assertThat(net.game().world.getBodies()).allMatch(smoothing::has).doesNotContain(firstBall);
        assertThat(smoothing.has(firstBall)).isFalse();
    }

    private static double greatestAcceleration(List<Double> values) {
        double greatest = 0;
        for (int i = 2; i < values.size(); i++) {
            greatest = Math.max(greatest, Math.abs(values.get(i) - 2 * values.get(i - 1) + values.get(i - 2)));
        }
        return greatest;
    }

    /** The gust is a misprediction, which the engine eases by itself. */
    public static void smoothFieldsOfEntitiesAreDrawnAsTheyAre(Mode mode) {
        var match = Simulation.of(Skirmish.TYPE)
                .link(Profile.rtt(100))
                .rules(rules -> rules.withMode(mode))
                .onServer()
                .start();
        var smoothing = new Smoothing<Skirmish>(
                2, (game, marks) -> game.units.forEach(unit -> marks.mark(unit, unit.position.x, unit.position.y)));
        Netplay<Skirmish> net = match.player(0).net();
        match.runUntilTick(Skirmish.GUST_TICK - 60);
        while (net.tick() < Skirmish.GUST_TICK + 60) {
            match.runFor(FRAME);
            smoothing.update(net);
            assertThat(net.game().units).isNotEmpty().allSatisfy(unit -> {
                assertThat(smoothing.of(unit).x()).isCloseTo(unit.position.x, within(0.001f));
                assertThat(smoothing.of(unit).y()).isCloseTo(unit.position.y, within(0.001f));
            });
        }
    }

    /** In lockstep every state that is shown is confirmed. */
    public static void anInstantReplayHasTheStatesThatWereLive(Mode mode) {
        Duration kept = Duration.ofSeconds(1);
        var match = Simulation.of(Dyn4jStack.TYPE)
                .rules(rules -> rules.withMode(mode).withTickLimit(160))
                .player(1, machine -> machine.options().instantReplay(kept))
                .start();
        Netplay<Dyn4jStack> net = match.player(1).net();
        var live = new HashMap<Integer, Long>();
        match.runUntilTick(60);
        while (net.tick() < 140) {
            match.runFor(FRAME);
            live.put(net.tick(), new StateHash().of(net.game()));
        }
        Viewing<Dyn4jStack> replay = net.instantReplay(kept, Events.NONE).orElseThrow();
        var replayed = new HashMap<Integer, Long>();
        for (int tick = replay.start(); tick <= replay.end(); tick++) {
            replay.seek(tick);
            replayed.put(tick, new StateHash().of(replay.game()));
        }
        match.runToEnd();

        assertThat(replayed).hasSize(61);
        assertThat(live).containsAllEntriesOf(replayed);
        assertThat(match.player(1).ending()).isEqualTo(match.player(0).ending());
    }
}
