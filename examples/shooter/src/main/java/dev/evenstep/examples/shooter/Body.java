package dev.evenstep.examples.shooter;

import com.badlogic.gdx.math.Vector2;
import dev.evenstep.Entity;
import dev.evenstep.Sent;
import dev.evenstep.Smooth;

/** Whatever moves among the walls. */
abstract class Body extends Entity {
    @Sent(precision = 0.02)
    @Smooth(fastest = 1)
    final Vector2 position = new Vector2();

    @Sent
    int health = 100;

    /** Moves on each axis by itself, so that it slides along a wall. Returns whether nothing was in the way. */
    boolean move(float x, float y) {
        boolean alongX = Walls.isFree(position.x + x, position.y, (float) radius());
        position.x += alongX ? x : 0;
        boolean alongY = Walls.isFree(position.x, position.y + y, (float) radius());
        position.y += alongY ? y : 0;
        return alongX && alongY;
    }
}
