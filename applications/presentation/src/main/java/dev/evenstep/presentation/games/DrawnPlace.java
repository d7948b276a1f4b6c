package dev.evenstep.presentation.games;

import com.badlogic.gdx.math.Vector2;
import dev.evenstep.Smoothing;

/** Gives a smoothed position as a vector. */
final class DrawnPlace {
    private DrawnPlace() {}

    /** The origin if nothing has that key, as for a cue of no seat, or one that comes before the first frame. */
    static Vector2 of(Smoothing<?> smoothing, int key) {
        if (!smoothing.has(key)) {
            return new Vector2();
        }
        Smoothing.Pose pose = smoothing.of(key);
        return new Vector2(pose.x(), pose.y());
    }
}
