package dev.evenstep.examples.shooter;

import static dev.evenstep.Sent.Audience.OWNER;

import com.badlogic.gdx.math.Vector2;
import dev.evenstep.Entities;
import dev.evenstep.Sent;

/** It flies straight until it meets something. Its owner sees it leave at once, since that member spawns it in its own prediction. */
final class Rocket extends Body {
    static final float BLAST = 2.5f;

    @Sent(to = OWNER)
    final Vector2 velocity = new Vector2();

    void launchFrom(Hero hero) {
        owner(hero.owner());
        position.set(hero.position);
        velocity.set(18f / 60, 0).rotateRad(hero.aim);
    }

    /** Returns false if it has burst. */
    boolean fly(Entities<Body> things) {
        boolean flies = move(velocity.x, velocity.y)
                && things.current().near(this, 0.2).stream().allMatch(other -> other.owner() == owner());
        if (!flies) {
            things.remove(this);
        }
        return flies;
    }
}
