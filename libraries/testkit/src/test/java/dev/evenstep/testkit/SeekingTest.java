package dev.evenstep.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Events;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Mode;
import dev.evenstep.Viewing;
import dev.evenstep.games.asteroids.Asteroids;
import dev.evenstep.replay.Replay;
import dev.evenstep.replay.playback.ReplayViewer;
import dev.evenstep.replay.playback.SeekableReplay;
import dev.evenstep.time.Nanos;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A seek shows what playing up to there would, and does not go through all that comes before. */
class SeekingTest {
    private static final int TICKS = 1800;
    private static final List<Integer> GOALS = List.of(1700, 3, 1201, 1200, 481, 1799, 900, 960, 240);

    private static <G extends Game> Replay record(GameType<G> type, Mode mode) throws IOException {
        var file = new ByteArrayOutputStream();
        Simulation.of(type)
                .link(Profile.WIFI)
                .rules(rules -> rules.withMode(mode).withTickLimit(TICKS))
                .player(1, machine -> machine.options().record(() -> file))
                .start()
                .runToEnd();
        return Replay.read(new ByteArrayInputStream(file.toByteArray()));
    }

    private static <G extends Game> void seeksAsItPlays(GameType<G> type, Function<G, Object> shown)
            throws IOException {
        Replay replay = record(type, Mode.AUTHORITATIVE);
        assertThat(replay.viewKeyframes().latestWithin(replay.views().size()).blocks())
                .isGreaterThan(20);
        SeekableReplay<G> seeking = SeekableReplay.of(type, replay, Events.NONE);
        for (int goal : GOALS) {
            SeekableReplay<G> playing = SeekableReplay.of(type, replay, Events.NONE);
            playing.playTo(goal);
            seeking.seek(goal);
            assertThat(seeking.tick()).isEqualTo(playing.tick());
            assertThat(shown.apply(seeking.game())).usingRecursiveComparison().isEqualTo(shown.apply(playing.game()));
        }
        assertThat(seeking.failure()).isEmpty();
    }

    @Test
    void inViewsOfParts() throws IOException {
        seeksAsItPlays(Walkers.TYPE, game -> List.of(game.places, game.ticks, game.goals));
    }

    @Test
    void inViewsOfEntities() throws IOException {
        seeksAsItPlays(Asteroids.TYPE, game -> {
            var places = new TreeMap<Integer, List<Double>>();
            game.entities().forEach(rock -> places.put(rock.id(), List.of(rock.x(), rock.rotation()[0])));
            assertThat(places).isNotEmpty();
            return places;
        });
    }

    @Test
    void aViewerRunsThroughALogAheadOfTimeSoThatNoSeekRunsMuchOfIt() throws IOException {
        var steps = new AtomicLong();
        GameType<Toy> type = Toy.with((toy, tick) -> steps.incrementAndGet());
        Replay replay = record(type, Mode.ROLLBACK);
        // Each step takes a millisecond, so opening leaves some of the work to the frames.
        steps.set(0);
        Viewing<Toy> viewer =
                ReplayViewer.indexing(SeekableReplay.of(type, replay, Events.NONE), () -> steps.get() * Nanos.MILLI);
        assertThat(steps.get()).isLessThan(TICKS);
        viewer.speed(0);
        IntStream.range(0, TICKS / 3).forEach(frame -> viewer.update());

        for (int goal : GOALS) {
            SeekableReplay<Toy> playing = SeekableReplay.of(type, replay, Events.NONE);
            playing.playTo(goal);
            long before = steps.get();
            viewer.seek(goal);
            assertThat(steps.get() - before).isLessThan(11 * 60);
            assertThat(viewer.game().sum).isEqualTo(playing.game().sum);
        }
    }
}
