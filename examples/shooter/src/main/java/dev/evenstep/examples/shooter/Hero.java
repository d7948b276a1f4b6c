package dev.evenstep.examples.shooter;

import static dev.evenstep.Sent.Audience.OWNER;

import com.badlogic.gdx.math.MathUtils;
import com.badlogic.gdx.math.Vector2;
import dev.evenstep.Bytes;
import dev.evenstep.Dice;
import dev.evenstep.Entities;
import dev.evenstep.EntityQuery;
import dev.evenstep.Input;
import dev.evenstep.InputWriter;
import dev.evenstep.Sent;
import dev.evenstep.Smooth;
import dev.evenstep.Tick;
import java.util.Optional;

/** A player. All that {@link #act} reads is sent to its owner, who can therefore predict it. */
final class Hero extends Body {
    static final float RANGE = 25;

    private static final float SPEED = 8f / 60;
    private static final float AIM_STEPS_PER_RADIAN = 65_536 / MathUtils.PI2;

    final float radius = 0.6f;

    @Sent(precision = 0.03)
    @Smooth(fullTurn = 2 * Math.PI)
    float aim;

    @Sent(to = OWNER)
    int rifleReadyIn;

    @Sent(to = OWNER)
    int rocketReadyIn;

    @Sent(to = OWNER)
    int shots;

    static void writeInput(InputWriter input, int x, int y, boolean rifle, boolean rocket, float aim) {
        input.putBits(x < 0, x > 0, y < 0, y > 0, rifle, rocket);
        input.putShort(Math.round(aim * AIM_STEPS_PER_RADIAN));
    }

    void respawn(Dice dice) {
        position.set(Walls.freePlace(dice));
        health = 100;
    }

    /** Does what its player's input says, and returns what its rifle has hit. */
    Optional<Body> act(Tick tick, Entities<Body> things) {
        Input input = tick.input(owner());
        boolean[] keys = input.getBits(6);
        aim = input.getShort() / AIM_STEPS_PER_RADIAN;
        rifleReadyIn = Math.max(0, rifleReadyIn - 1);
        rocketReadyIn = Math.max(0, rocketReadyIn - 1);
        Optional<Body> hit = keys[4] && rifleReadyIn == 0 ? fire(tick, things) : Optional.empty();
        if (keys[5] && rocketReadyIn == 0) {
            rocketReadyIn = 120;
            things.add(new Rocket()).launchFrom(this);
        }
        var stride = new Vector2((keys[1] ? 1 : 0) - (keys[0] ? 1 : 0), (keys[3] ? 1 : 0) - (keys[2] ? 1 : 0))
                .setLength(SPEED);
        move(stride.x, stride.y);
        return hit;
    }

    private Optional<Body> fire(Tick tick, Entities<Body> things) {
        rifleReadyIn = 10;
        double range = Walls.distanceAlong(position, aim, RANGE);
        Optional<EntityQuery.Hit<Body>> hit = things.asSeenBy(tick, owner()).raycast(this, aim, range);
        double distance = hit.map(EntityQuery.Hit::distance).orElse(range);
        tick.emit(Shooter.SHOT, owner(), ++shots, Bytes.of(new byte[] {(byte) (10 * distance)}));
        return hit.map(EntityQuery.Hit::entity);
    }
}
