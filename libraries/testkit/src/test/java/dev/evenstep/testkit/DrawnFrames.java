package dev.evenstep.testkit;

import dev.evenstep.Netplay;
import dev.evenstep.Scene;
import dev.evenstep.Smoothing;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** Draws one seat of {@link Runners} through a {@link Smoothing}, and keeps each frame. */
final class DrawnFrames {
    /**
     * @param raw where the game has the seat
     * @param between the same, interpolated by the scene's alpha
     * @param rollbacks how many there have been
     */
    record Frame(int tick, double drawn, double raw, double between, long rollbacks) {}

    final List<Frame> frames = new ArrayList<>();

    private final int seat;
    private final Smoothing<Runners> smoothing = new Smoothing<>(Runners.SPEED, (game, marks) -> {
        for (int each = 0; each < game.x.length; each++) {
            marks.mark(each, game.x[each], 0);
        }
    });

    DrawnFrames(int seat) {
        this.seat = seat;
    }

    /** Has a machine draw after each of its frames. */
    @SuppressWarnings("unchecked")
    void attach(Machine<Runners> machine) {
        machine.onLaunch = (client, isAlive) -> () -> draw((Scene<Runners>) client);
    }

    Frame draw(Scene<Runners> scene) {
        smoothing.update(scene);
        Runners game = scene.game();
        long rollbacks = scene instanceof Netplay<?> net ? net.stats().restores() : 0;
        frames.add(new Frame(
                scene.tick(), smoothing.of(seat).x(), game.x[seat], game.between(seat, scene.alpha()), rollbacks));
        return last();
    }

    Frame last() {
        return frames.get(frames.size() - 1);
    }

    /** How far {@code place} has moved from each frame to the next. */
    List<Double> moves(ToDoubleFunction<Frame> place) {
        return IntStream.range(1, frames.size())
                .mapToObj(i -> place.applyAsDouble(frames.get(i)) - place.applyAsDouble(frames.get(i - 1)))
                .toList();
    }

    double longestMove(ToDoubleFunction<Frame> place) {
        return moves(place).stream().mapToDouble(Math::abs).max().orElseThrow();
    }
}
