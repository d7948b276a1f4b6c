package dev.evenstep.examples.starter;

import com.badlogic.gdx.math.MathUtils;
import com.badlogic.gdx.math.Vector2;

/** One seat's figure. Distances are in pixels, and speeds in pixels a tick. */
final class Runner {
    static final float RADIUS = 22;
    static final float TOP_SPEED = 6;

    private static final float ACCELERATION = 0.6f;
    private static final float FRICTION = 0.9f;
    private static final float SHOVE = 3;

    final Vector2 position = new Vector2();
    final Vector2 velocity = new Vector2();

    Runner(float x, float y) {
        position.set(x, y);
    }

    void run(boolean left, boolean right, boolean down, boolean up) {
        var push = new Vector2((right ? 1 : 0) - (left ? 1 : 0), (up ? 1 : 0) - (down ? 1 : 0));
        velocity.mulAdd(push.nor(), ACCELERATION).scl(FRICTION).limit(TOP_SPEED);
        position.x = MathUtils.clamp(position.x + velocity.x, RADIUS, CoinRush.WIDTH - RADIUS);
        position.y = MathUtils.clamp(position.y + velocity.y, RADIUS, CoinRush.HEIGHT - RADIUS);
    }

    /** If the two touch, they bounce apart. */
    void shove(Runner other) {
        if (position.dst(other.position) < 2 * RADIUS) {
            Vector2 away = position.cpy().sub(other.position).nor();
            velocity.mulAdd(away, SHOVE);
            other.velocity.mulAdd(away, -SHOVE);
        }
    }
}
