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
import org.jbox2d.collision.shapes.CircleShape;
import org.jbox2d.collision.shapes.PolygonShape;
import org.jbox2d.collision.shapes.Shape;
import org.jbox2d.common.Vec2;
import org.jbox2d.dynamics.Body;
import org.jbox2d.dynamics.BodyDef;
import org.jbox2d.dynamics.BodyType;
import org.jbox2d.dynamics.World;
import org.jbox2d.dynamics.joints.DistanceJointDef;
import org.jbox2d.dynamics.joints.RevoluteJointDef;

/** The scene of {@link Dyn4jStack}, on JBox2D. */
public final class Box2dStack implements Game, BooleanSupplier {
    public static final GameType<Box2dStack> TYPE =
            SampleBot.type("jbox2d", Box2dStack::new, Mode.ROLLBACK, Mode.LOCKSTEP);

    private final World world = new World(new Vec2(0, -10));
    private final List<Body> bobs = new ArrayList<>();
    private final Deque<Body> balls = new ArrayDeque<>();
    private Body top;

    Box2dStack(Setup setup) {
        Body ground = add(BodyType.STATIC, box(200, 0.5f), 0, -0.5f);
        add(BodyType.STATIC, box(0.5f, 30), -10, 30);
        for (int level = 0; level < 4; level++) {
            top = add(BodyType.DYNAMIC, box(0.5f, 0.5f), -20, level + 0.5f);
        }
        for (int seat = 0; seat < setup.seats(); seat++) {
            var circle = new CircleShape();
            circle.setRadius(0.5f);
            bobs.add(add(BodyType.DYNAMIC, circle, 3f * seat, 1));
            var hinge = new RevoluteJointDef();
            hinge.initialize(ground, bobs.get(seat), new Vec2(3f * seat, 4));
            world.createJoint(hinge);
        }
    }

    private static Shape box(float halfWidth, float halfHeight) {
        var shape = new PolygonShape();
        shape.setAsBox(halfWidth, halfHeight);
        return shape;
    }

    private Body add(BodyType type, Shape shape, float x, float y) {
        var definition = new BodyDef();
        definition.type = type;
        definition.position.set(x, y);
        Body body = world.createBody(definition);
        body.createFixture(shape, 1);
        return body;
    }

    @Override
    public void step(Tick tick) {
        for (int seat = 0; seat < bobs.size(); seat++) {
            bobs.get(seat).applyForceToCenter(new Vec2(tick.input(seat).getByte() / 8f, 0));
        }
        if (tick.number() % 50 == 0) {
            Body ball = add(
                    BodyType.DYNAMIC,
                    box(0.3f, 0.3f),
                    (float) (4 * tick.random().nextDouble()),
                    6);
            var rod = new DistanceJointDef();
            rod.initialize(bobs.get(0), ball, bobs.get(0).getWorldCenter(), ball.getWorldCenter());
            world.createJoint(rod);
            balls.add(ball);
        }
        if (balls.size() > 3) {
            world.destroyBody(balls.remove());
        }
        world.step(1 / 60f, 8, 3);
    }

    @Override
    public boolean getAsBoolean() {
        return top.getPosition().sub(new Vec2(-20, 3.5f)).length() < 0.1f;
    }
}
