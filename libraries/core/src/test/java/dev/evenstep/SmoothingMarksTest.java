package dev.evenstep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.evenstep.smoothing.ObservableScene;
import dev.evenstep.smoothing.SceneChange;
import dev.evenstep.smoothing.SceneObservers;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Keys, angles and limits of a {@link Smoothing}. The simulator's {@code SmoothingTest} has it in real matches. */
class SmoothingMarksTest {
    /** A scene of a user's own, whose frames are half a tick long. It is also its game. */
    private static class HalfTicks implements Scene<HalfTicks>, Game {
        int frames;

        @Override
        public void update() {
            frames++;
        }

        @Override
        public HalfTicks game() {
            return this;
        }

        @Override
        public Setup setup() {
            throw new UnsupportedOperationException();
        }

        @Override
        public int tick() {
            return frames / 2;
        }

        @Override
        public float alpha() {
            return frames % 2 / 2f;
        }

        @Override
        public void step(Tick tick) {}

        @Override
        public void fields(Fields f) {}
    }

    /** It reports as the engine does, and each frame has a rollback that moves everything by 1. */
    private static final class RollingBack extends HalfTicks implements ObservableScene {
        private final SceneObservers observers = new SceneObservers(60);
        int place;

        @Override
        public SceneObservers observers() {
            return observers;
        }

        @Override
        public void update() {
            observers.report(SceneChange.ROLLED_BACK, this, tick() - 1);
            place++;
            observers.report(SceneChange.TICK, this, tick());
            observers.report(SceneChange.RESIMULATED, this, tick());
            super.update();
            observers.endFrame(this, tick(), alpha(), 0.5);
        }
    }

    private final HalfTicks scene = new HalfTicks();

    private static void play(HalfTicks scene, Smoothing<? super HalfTicks> smoothing, int frames) {
        for (int frame = 0; frame < frames; frame++) {
            scene.update();
            smoothing.update(scene);
        }
    }

    @Test
    void aPoseIsBetweenItsLastTwoTicksAndTurnsTheShorterWay() {
        var smoothing = new Smoothing<HalfTicks>(6, (game, marks) -> {
            int tick = game.tick();
            marks.mark(0, 2 * tick, -4 * tick).z(6 * tick).degrees((290 + 40 * tick) % 360);
            marks.mark(1, 0, 0).radians(tick % 2 == 0 ? Math.PI - 0.1 : 0.1 - Math.PI);
        });
        play(scene, smoothing, 5);

        Smoothing.Pose pose = smoothing.of(0);
        assertThat(List.of(pose.x(), pose.y(), pose.z(), pose.angle())).containsExactly(3f, -6f, 9f, -10f);
        assertThat(List.of(pose.velocityX(), pose.velocityY())).containsExactly(2f, -4f);
        assertThat(smoothing.of(1).angle()).isCloseTo((float) Math.PI, within(0.001f));
    }

    @Test
    void anObjectIsItsOwnKeyAndABoxedNumberIsThatNumber() {
        List<String> one = new ArrayList<>();
        List<String> equal = new ArrayList<>();
        var smoothing = new Smoothing<HalfTicks>(1, (game, marks) -> {
            marks.mark(one, 1, 0);
            marks.mark(equal, 2, 0);
            marks.mark(1000, 3, 0);
        });
        play(scene, smoothing, 2);

        assertThat(List.<Object>of(one, equal, 1000, 1000L).stream()
                        .map(key -> smoothing.of(key).x()))
                .containsExactly(1f, 2f, 3f, 3f);
    }

    @Test
    void whatSpawnsIsShownWhereItIsAndWhatDiesIsForgotten() {
        var smoothing = new Smoothing<HalfTicks>(100, (game, marks) -> marks.mark(game.tick(), 10 * game.tick(), 0));
        play(scene, smoothing, 8);

        assertThat(smoothing.of(4).x()).isEqualTo(40);
        assertThat(smoothing.has(3)).isFalse();
        assertThatThrownBy(() -> smoothing.of(3)).hasMessageStartingWith("Nothing is marked with that key.");
    }

    @Test
    void aPositionThatIsNotANumberLeavesNoTrace() {
        var smoothing =
                new Smoothing<HalfTicks>(1, (game, marks) -> marks.mark(0, game.tick() == 2 ? Double.NaN : 7, 0));
        play(scene, smoothing, 6);

        assertThat(smoothing.of(0).x()).isEqualTo(7);
    }

    @Test
    void mistakesAreNamed() {
        var twice = new Smoothing<HalfTicks>(1, (game, marks) -> List.of(1, 1).forEach(key -> marks.mark(key, 0, 0)));

        assertThatThrownBy(() -> twice.update(scene)).hasMessage("Two positions were marked with the same key.");
        assertThatThrownBy(() -> new Smoothing<HalfTicks>(0, (game, marks) -> {}))
                .hasMessageContaining("must be over 0");
    }

    @Test
    void itAllocatesNothingWhileItsKeysStayTheSame() {
        var rollingBack = new RollingBack();
        var key = new Object();
        var smoothing = new Smoothing<HalfTicks>(4, (game, marks) -> {
            marks.mark(key, rollingBack.place, 0).radians(1);
            marks.mark(5000, 0, rollingBack.place);
        });
        var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        var allocated = new ArrayList<Long>();
        float drawn = 0;
        for (int batch = 0; batch < 5; batch++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            play(rollingBack, smoothing, 22);
            drawn = smoothing.of(key).x();
            allocated.add(threads.getCurrentThreadAllocatedBytes() - before);
        }

        // The first has the new keys, and in any other the JVM may link or compile something.
        assertThat(allocated.get(0)).isPositive();
        assertThat(allocated).contains(0L);
        assertThat(drawn).isStrictlyBetween(80f, 110f);
    }
}
