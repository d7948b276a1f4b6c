package dev.evenstep.examples.crates;

import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.InputWriter;
import dev.evenstep.Tick;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.dyn4j.dynamics.Body;
import org.dyn4j.dynamics.joint.RevoluteJoint;
import org.dyn4j.geometry.Convex;
import org.dyn4j.geometry.Geometry;
import org.dyn4j.geometry.MassType;
import org.dyn4j.geometry.Vector2;
import org.dyn4j.world.World;

/** Two balls push each other off a seesaw. Its state is whatever these fields reach, so the weaver saves the whole physics world. */
final class Crates implements Game {
    static final GameType<Crates> TYPE = GameType.builder("crates", setup -> new Crates())
            .bot((setup, seat) -> Crates::playByBot)
            .build();

    // The bits of a seat's input.
    static final int LEFT = 1;
    static final int RIGHT = 2;
    static final int JUMP = 4;
    static final int SLAM = 8;

    static final int GOAL = 5;
    private static final int MAX_CRATES = 12;
    private static final int TICKS_PER_CRATE = 100;

    /** In metres from the seesaw's pivot. */
    private static final double DROP_HEIGHT = 7;

    final World<Body> world = new World<>();
    final List<Body> balls = new ArrayList<>();
    final Deque<Body> crates = new ArrayDeque<>();
    final int[] scores = new int[2];

    Crates() {
        world.setGravity(0, -20);
        Body pivot = add(Geometry.createIsoscelesTriangle(2, 3), 1, 0, -2.4);
        pivot.setMass(MassType.INFINITE);
        Body plank = add(Geometry.createRectangle(18, 0.5), 2, 0, 0);
        plank.setAngularDamping(1.5);
        var hinge = new RevoluteJoint<>(pivot, plank, new Vector2());
        hinge.setLimitsEnabled(-0.3, 0.3);
        world.addJoint(hinge);
        for (int side : new int[] {-1, 1}) {
            balls.add(add(Geometry.createCircle(0.6), 3, 4.0 * side, 2));
        }
    }

    private Body add(Convex shape, double density, double x, double y) {
        var body = new Body();
        body.addFixture(shape, density, 0.9, 0.25);
        body.setMass(MassType.NORMAL);
        body.translate(x, y);
        world.addBody(body);
        return body;
    }

    @Override
    public void step(Tick tick) {
        for (int seat = 0; seat < balls.size(); seat++) {
            steer(balls.get(seat), tick.input(seat).getByte());
        }
        if (tick.number() % TICKS_PER_CRATE == TICKS_PER_CRATE - 1 && crates.size() < MAX_CRATES) {
            Body crate = add(
                    Geometry.createSquare(0.7 + 0.7 * tick.random().nextDouble()),
                    1,
                    14 * tick.random().nextDouble() - 7,
                    DROP_HEIGHT + 3);
            crate.setAngularVelocity(4 * tick.random().nextDouble() - 2);
            crates.add(crate);
        }
        world.step(1);
        crates.removeIf(crate -> hasFallen(crate) && world.removeBody(crate));
        for (int seat = 0; seat < balls.size(); seat++) {
            if (hasFallen(balls.get(seat))) {
                dropIn(balls.get(seat), 2.0 * seat - 1);
                if (++scores[1 - seat] == GOAL) {
                    tick.finish();
                }
            }
        }
    }

    private void steer(Body ball, int keys) {
        int direction = ((keys & RIGHT) == 0 ? 0 : 1) - ((keys & LEFT) == 0 ? 0 : 1);
        boolean onSomething = !world.getInContactBodies(ball, false).isEmpty();
        if (direction != 0) {
            ball.applyForce(new Vector2(45.0 * direction, 0));
            ball.applyTorque(-12.0 * direction);
        }
        if ((keys & JUMP) != 0 && onSomething) {
            ball.setAtRest(false);
            ball.setLinearVelocity(ball.getLinearVelocity().x, 11);
        } else if ((keys & SLAM) != 0 && !onSomething) {
            ball.applyForce(new Vector2(0, -350));
        }
    }

    private static boolean hasFallen(Body body) {
        return body.getWorldCenter().y < -DROP_HEIGHT - 2;
    }

    private static void dropIn(Body ball, double x) {
        ball.getTransform().setTranslation(x, DROP_HEIGHT);
        ball.setLinearVelocity(0, 0);
        ball.setAngularVelocity(0);
    }

    /** Charges its rival unless it is near an end, and jumps now and then. */
    private static void playByBot(Crates game, InputWriter input) {
        Body own = game.balls.get(input.seat());
        double headingFor = own.getWorldCenter().x + own.getLinearVelocity().x / 3;
        double aim =
                Math.abs(headingFor) > 6 ? 0 : game.balls.get(1 - input.seat()).getWorldCenter().x;
        int beat = (input.tick() + 70 * input.seat()) % (150 + 31 * input.seat());
        input.putByte((aim < headingFor ? LEFT : RIGHT) | (beat < 5 ? JUMP : 0) | (beat > 35 && beat < 50 ? SLAM : 0));
    }
}
