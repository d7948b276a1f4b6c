package dev.evenstep.presentation.games;

import com.badlogic.gdx.math.Vector2;
import dev.evenstep.Scene;

/** Where to draw something that moves by ticks: between its place now and its place one tick ago. */
final class PositionInterpolator {
    private static final int MAX_TICKS_IN_A_FRAME = 8;

    private final float longestStep;
    private final Vector2 place = new Vector2();
    private final Vector2 step = new Vector2();
    private final Vector2 shown = new Vector2();
    private int tick = -MAX_TICKS_IN_A_FRAME - 1;

    /** A move of more than {@code longestStep} in a tick is a jump or a rollback, and is shown at once. */
    PositionInterpolator(float longestStep) {
        this.longestStep = longestStep;
    }

    /** With views, the engine already moves all that a member does not predict in each frame, so that needs no alpha. */
    static float alpha(Scene<?> scene, boolean predicted) {
        return predicted || !scene.setup().rules().mode().hasViews() ? scene.alpha() : 1;
    }

    /** Call it once a frame. */
    void follow(float x, float y, int nextTick, float alpha) {
        int ticks = nextTick - tick;
        if (ticks != 0) {
            step.set(x, y).sub(place).scl(1f / ticks);
        }
        if (ticks < 0 || ticks > MAX_TICKS_IN_A_FRAME || place.dst(x, y) > longestStep * Math.max(1, ticks)) {
            step.setZero();
        }
        tick = nextTick;
        shown.set(place.set(x, y)).mulAdd(step, alpha - 1);
    }

    Vector2 shown() {
        return shown.cpy();
    }

    /** The way that it is going, of length 1, or 0 at rest. */
    Vector2 heading() {
        return step.cpy().nor();
    }
}
