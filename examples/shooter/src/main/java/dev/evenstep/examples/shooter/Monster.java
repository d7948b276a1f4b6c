package dev.evenstep.examples.shooter;

import com.badlogic.gdx.math.MathUtils;
import com.badlogic.gdx.math.Vector2;
import dev.evenstep.Entities;
import dev.evenstep.Sent;
import dev.evenstep.Tick;
import java.util.Comparator;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** It wanders until it sees a hero, and then runs at that one. */
final class Monster extends Body {
    private static final float SIGHT = 10;
    private static final int TICKS_PER_DECISION = 15;

    final float radius = 0.5f;

    /** For a member that does not see that hero, it is null. */
    @Sent
    @Nullable
    Hero target;

    /** It is not marked, so it never leaves the authority. */
    private final Vector2 velocity = new Vector2();

    Monster() {
        health = 40;
    }

    /** Returns the hero that it bites. */
    Optional<Hero> hunt(Tick tick, Entities<Body> things) {
        if ((tick.number() + id()) % TICKS_PER_DECISION == 0) {
            decide(things);
        }
        if (target != null && position.dst(target.position) < radius + target.radius) {
            return Optional.of(target);
        } else if (!move(velocity.x, velocity.y) && target == null) {
            velocity.scl(-1);
        }
        return Optional.empty();
    }

    private void decide(Entities<Body> things) {
        target = things.current().near(this, SIGHT).stream()
                .filter(other -> other instanceof Hero && Walls.isClear(position, other.position))
                .map(Hero.class::cast)
                .min(Comparator.comparingDouble(hero -> position.dst2(hero.position)))
                .orElse(null);
        if (target != null) {
            velocity.set(target.position).sub(position).setLength(5f / 60);
        } else if (MathUtils.randomBoolean(0.2f)) {
            velocity.setToRandomDirection().scl(2f / 60);
        }
    }
}
