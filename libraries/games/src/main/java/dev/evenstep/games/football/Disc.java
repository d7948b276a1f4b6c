package dev.evenstep.games.football;

import dev.evenstep.Fields;
import dev.evenstep.State;
import dev.evenstep.View;
import org.dyn4j.geometry.Vector2;

/**
 * Something round that moves on the {@link Pitch}. Where a member's prediction of it turns out wrong, the place that it
 * gives for drawing glides to the right one.
 */
public abstract sealed class Disc implements State permits Ball, Player {
    // A larger move is a jump, such as to the kick-off.
    private static final double FASTEST_METRES_A_TICK = 0.6;
    private static final double LARGEST_ERROR = 10;

    final Vector2 position = new Vector2();
    final Vector2 velocity = new Vector2();

    // These two are a member's own, and no part of the state.
    private final Vector2 predicted = new Vector2();
    private final Vector2 error = new Vector2();

    Disc() {}

    /** Where to draw its centre. */
    public double x() {
        return position.x + error.x;
    }

    public double y() {
        return position.y + error.y;
    }

    /** In metres a second. */
    public double velocityX() {
        return velocity.x;
    }

    public double velocityY() {
        return velocity.y;
    }

    void stopAt(Vector2 place) {
        position.set(place);
        velocity.zero();
    }

    /** Where it will be after {@code seconds} at its present speed. */
    Vector2 after(double seconds) {
        return velocity.product(seconds).add(position);
    }

    /** A new tick has been predicted. */
    void advanced() {
        double size = error.normalize();
        error.multiply(size - fade(size));
        predicted.set(position);
    }

    /** How much of an error goes in a tick. */
    double fade(double metres) {
        return metres * 0.15;
    }

    /** The newest tick has been predicted again, from a newer view. */
    void corrected() {
        drawAt(predicted.x + error.x, predicted.y + error.y);
    }

    /** Draws it where it is. */
    void settle() {
        drawAt(position.x, position.y);
    }

    /** Makes it glide from the given place to where it is. */
    void drawAt(double x, double y) {
        error.set(x, y).subtract(position);
        if (error.getMagnitude() > LARGEST_ERROR) {
            error.zero();
        }
        predicted.set(position);
    }

    @Override
    public void fields(Fields f) {
        position.set(f.float64("x", position.x), f.float64("y", position.y));
        velocity.set(f.float64("velocityX", velocity.x), f.float64("velocityY", velocity.y));
        status(f);
    }

    void view(View view) {
        position.set(
                view.smooth("x", position.x, FASTEST_METRES_A_TICK),
                view.smooth("y", position.y, FASTEST_METRES_A_TICK));
        velocity.set(view.smooth("velocityX", velocity.x, 1.0), view.smooth("velocityY", velocity.y, 1.0));
        status(view);
    }

    /** Visits the fields that do not glide. */
    abstract void status(Fields f);
}
