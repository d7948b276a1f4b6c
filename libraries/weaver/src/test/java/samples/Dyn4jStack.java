package samples;

import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Mode;
import dev.evenstep.Setup;
import dev.evenstep.Tick;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.dyn4j.dynamics.Body;
import org.dyn4j.dynamics.joint.DistanceJoint;
import org.dyn4j.dynamics.joint.RevoluteJoint;
import org.dyn4j.geometry.Convex;
import org.dyn4j.geometry.Geometry;
import org.dyn4j.geometry.MassType;
import org.dyn4j.geometry.Vector2;
import org.dyn4j.world.World;

/** On the left a stack that nobody touches, and on the right pendulums that the players push, and balls that come and go. */
public final class Dyn4jStack implements Game, BooleanSupplier {
    public static final GameType<Dyn4jStack> TYPE =
            SampleBot.type("dyn4j", Dyn4jStack::new, Mode.ROLLBACK, Mode.LOCKSTEP);

    final World<Body> world = new World<>();
    final List<Body> bobs = new ArrayList<>();
    final Deque<Body> balls = new ArrayDeque<>();
    private Body top;

    Dyn4jStack(Setup setup) {
        Body ground = add(Geometry.createRectangle(400, 1), 0, -0.5);
        ground.setMass(MassType.INFINITE);
        add(Geometry.createRectangle(1, 60), -10, 30).setMass(MassType.INFINITE);
        for (int level = 0; level < 4; level++) {
            top = add(Geometry.createSquare(1), -20, level + 0.5);
        }
        for (int seat = 0; seat < setup.seats(); seat++) {
            Body bob = add(Geometry.createCircle(0.5), 3.0 * seat, 1);
            world.addJoint(new RevoluteJoint<>(ground, bob, new Vector2(3.0 * seat, 4)));
            bobs.add(bob);
        }
    }

    private Body add(Convex shape, double x, double y) {
        var body = new Body();
        body.addFixture(shape);
        body.setMass(MassType.NORMAL);
        body.translate(x, y);
        world.addBody(body);
        return body;
    }

    @Override
    public void step(Tick tick) {
        for (int seat = 0; seat < bobs.size(); seat++) {
            bobs.get(seat).applyForce(new Vector2(tick.input(seat).getByte() / 8.0, 0));
        }
        if (tick.number() % 50 == 0) {
            Body ball = add(
                    Geometry.createUnitCirclePolygon(5, 0.4), 4 * tick.random().nextDouble(), 6);
            world.addJoint(new DistanceJoint<>(bobs.get(0), ball, bobs.get(0).getWorldCenter(), ball.getWorldCenter()));
            balls.add(ball);
        }
        if (balls.size() > 3) {
            world.removeBody(balls.remove());
        }
        world.step(1);
    }

    /** Whether the stack stands. */
    @Override
    public boolean getAsBoolean() {
        return top.getWorldCenter().distance(-20, 3.5) < 0.1;
    }
}
