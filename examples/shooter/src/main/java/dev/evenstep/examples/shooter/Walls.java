package dev.evenstep.examples.shooter;

import com.badlogic.gdx.math.Rectangle;
import com.badlogic.gdx.math.Vector2;
import dev.evenstep.Dice;
import java.util.List;

/** The arena, which never changes. */
final class Walls {
    /** It reaches this far from its centre. */
    static final float HALF_SIDE = 30;

    static final List<Rectangle> ALL = List.of(
            new Rectangle(-2, -2, 4, 4),
            new Rectangle(-20, 14, 14, 2),
            new Rectangle(6, -16, 14, 2),
            new Rectangle(14, 6, 2, 14),
            new Rectangle(-16, -20, 2, 14),
            new Rectangle(-22, 2, 6, 2),
            new Rectangle(16, -4, 6, 2),
            new Rectangle(2, 16, 2, 6),
            new Rectangle(-4, -22, 2, 6));

    private Walls() {}

    static boolean isFree(float x, float y, float radius) {
        var body = new Rectangle(x - radius, y - radius, 2 * radius, 2 * radius);
        return Math.max(Math.abs(x), Math.abs(y)) + radius < HALF_SIDE
                && ALL.stream().noneMatch(wall -> wall.contains(x, y) || wall.overlaps(body));
    }

    static Vector2 freePlace(Dice dice) {
        var place = new Vector2();
        while (!isFree(place.x, place.y, 1)) {
            place.set((float) dice.nextDouble() - 0.5f, (float) dice.nextDouble() - 0.5f)
                    .scl(2 * HALF_SIDE);
        }
        return place;
    }

    static boolean isClear(Vector2 from, Vector2 to) {
        return shareBeforeAWall(from, to.x - from.x, to.y - from.y) == 1;
    }

    /** Whether it would be in sight a step to either side too. */
    static boolean isWellClear(Vector2 from, Vector2 to) {
        Vector2 aside = to.cpy().sub(from).rotate90(1).nor();
        return isClear(from, to.cpy().add(aside)) && isClear(from, to.cpy().sub(aside));
    }

    static float distanceAlong(Vector2 from, float angle, float range) {
        return range * shareBeforeAWall(from, range * (float) Math.cos(angle), range * (float) Math.sin(angle));
    }

    /** How much of a segment comes before the first wall, by the slab method: it is inside a wall while it is between both pairs of sides. */
    private static float shareBeforeAWall(Vector2 from, float x, float y) {
        float share = 1;
        for (Rectangle wall : ALL) {
            float left = (wall.x - from.x) / x;
            float right = (wall.x + wall.width - from.x) / x;
            float bottom = (wall.y - from.y) / y;
            float top = (wall.y + wall.height - from.y) / y;
            float enters = Math.max(Math.min(left, right), Math.min(bottom, top));
            if (enters >= 0 && enters <= Math.min(Math.max(left, right), Math.max(bottom, top))) {
                share = Math.min(share, enters);
            }
        }
        return share;
    }
}
