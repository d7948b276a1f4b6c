package dev.evenstep;

import dev.evenstep.smoothing.SceneSmoother;
import org.jspecify.annotations.Nullable;

/**
 * Says where to draw a game's moving things: between their last two ticks, and with each correction of a prediction eased out over a
 * quarter of a second at most. It only reads the game, so the simulation stays exact. It works alike in every mode and for replays.
 *
 * <pre>{@code
 * Smoothing<Arena> smooth = new Smoothing<>(4, (game, marks) -> {
 *     for (Ship ship : game.ships) marks.mark(ship, ship.x, ship.y).radians(ship.angle);
 * });
 * // In each frame:
 * net.update();
 * smooth.update(net);
 * for (Ship ship : net.game().ships) draw(smooth.of(ship));
 * }</pre>
 *
 * <p>It belongs to the drawing code, and not in the game's state. Use it from the scene's thread. It allocates only for a new key.
 */
public final class Smoothing<G extends Game> {
    private final SceneSmoother<G> smoother;

    /** Names the things to draw, and reads their places. */
    @FunctionalInterface
    public interface Marker<G> {
        /**
         * Marks each thing that the game now has. One that is left out is forgotten. This is called after every tick, resimulated ones
         * too, so it should be quick, and it must not change the game. What it throws comes out of {@link Smoothing#update}.
         */
        void mark(G game, Marks marks);
    }

    /** Takes up to {@link Limits#MARKS} positions, each under a key of its own. */
    public interface Marks {
        /** The key is the object itself, whatever its {@code equals} says. An {@code Integer} or a {@code Long} counts as its number. */
        Mark mark(Object key, double x, double y);

        /** The key is a number, such as a seat, an index or an id. */
        Mark mark(long key, double x, double y);
    }

    /** Adds to a position that has just been marked. */
    public interface Mark {
        /** Its third coordinate. */
        Mark z(double z);

        /** Its angle, which is drawn turning the shorter way. */
        Mark radians(double angle);

        /** The same, in degrees. */
        Mark degrees(double angle);
    }

    /** Where to draw one thing in this frame, in the units that it was marked in. The next frame changes it. */
    public interface Pose {
        /** Its first coordinate. */
        float x();

        /** Its second coordinate. */
        float y();

        /** 0 unless it was marked with one. */
        float z();

        /** 0 unless it was marked with one. It may be a little outside the range that the game keeps its angles in. */
        float angle();

        /** How fast {@link #x} is changing, for each tick. A teleport does not count. */
        float velocityX();

        /** See {@link #velocityX}. */
        float velocityY();
    }

    /** @param fastest the most that a thing moves along one axis in a tick. More is a teleport, and is shown as a jump. */
    public Smoothing(double fastest, Marker<? super G> marker) {
        if (!(fastest > 0)) {
            throw new IllegalArgumentException("The fastest move in a tick must be over 0, not " + fastest + ".");
        }
        smoother = new SceneSmoother<>(fastest, marker);
    }

    /**
     * Call it once a frame, after the scene's own {@code update}. Another scene than in the last frame starts it afresh, as do a new match
     * and a seek. Nothing needs closing: a scene drops a smoothing that is no longer updated.
     */
    public void update(Scene<? extends G> scene) {
        smoother.follow(scene);
    }

    /** Whether the game, as it is now shown, has a mark with that key. */
    public boolean has(Object key) {
        return smoother.find(key) != null;
    }

    /** See {@link #has(Object)}. */
    public boolean has(long key) {
        return smoother.find(key) != null;
    }

    /** Throws an {@link IllegalArgumentException} unless it {@link #has(Object) has} the key. */
    public Pose of(Object key) {
        return require(smoother.find(key));
    }

    /** See {@link #of(Object)}. */
    public Pose of(long key) {
        return require(smoother.find(key));
    }

    private static Pose require(@Nullable Pose pose) {
        if (pose == null) {
            throw new IllegalArgumentException(
                    "Nothing is marked with that key. Mark it in the Marker, and call Smoothing.update before drawing.");
        }
        return pose;
    }
}
