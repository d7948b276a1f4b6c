package dev.evenstep.games.football;

import java.util.Arrays;
import org.dyn4j.dynamics.Body;
import org.dyn4j.dynamics.BodyFixture;
import org.dyn4j.dynamics.ContinuousDetectionMode;
import org.dyn4j.dynamics.Settings;
import org.dyn4j.geometry.Convex;
import org.dyn4j.geometry.Geometry;
import org.dyn4j.geometry.MassType;
import org.dyn4j.geometry.Vector2;
import org.dyn4j.world.BroadphaseCollisionData;
import org.dyn4j.world.World;
import org.dyn4j.world.listener.CollisionListenerAdapter;

/**
 * Moves the players and the ball in a dyn4j world. The bodies are set from the game's state before each step, so restoring
 * that state, or loading a view, restores the world.
 */
final class Physics {
    // Many times what anything moves in a tick, so nothing tunnels.
    private static final double WALL = 4;
    private static final double BOUNCE = 0.7;

    private final World<Body> world = new World<>();
    private final Body walls = new Body();
    private final Body ballBody;
    private final Body[] bodies;

    Physics(Player[] players, Ball ball) {
        Settings settings = world.getSettings();
        settings.setStepFrequency(Football.TICK_SECONDS);
        settings.setAtRestDetectionEnabled(false);
        settings.setWarmStartingEnabled(false);
        settings.setContinuousDetectionMode(ContinuousDetectionMode.NONE);
        world.setGravity(0, 0);
        buildWalls();
        ballBody = addDisc(Ball.RADIUS, 0.1);
        bodies = new Body[players.length];
        Arrays.setAll(bodies, seat -> addDisc(Player.RADIUS, 1));
        for (Player player : players) {
            bodies[player.seat()].setUserData(player);
        }
        world.addCollisionListener(new CollisionListenerAdapter<>() {
            @Override
            public boolean collision(BroadphaseCollisionData<Body, BodyFixture> pair) {
                Body first = pair.getBody1();
                Body second = pair.getBody2();
                return first == ballBody ? stops(second, ball) : second != ballBody || stops(first, ball);
            }
        });
    }

    /** A ball that is dribbled is won by the rules, and not knocked away. */
    private static boolean stops(Body body, Ball ball) {
        return !(body.getUserData() instanceof Player player) || (ball.isLoose() && !player.isFollowingThrough());
    }

    private void buildWalls() {
        double length = Pitch.HALF_LENGTH;
        double width = Pitch.HALF_WIDTH;
        for (int side : new int[] {-1, 1}) {
            addBox(-length, side * width, length, side * (width + WALL));
            addBox(side * (length + Pitch.GOAL_DEPTH), -width, side * (length + Pitch.GOAL_DEPTH + WALL), width);
            for (int end : new int[] {-1, 1}) {
                addBox(end * length, side * Pitch.HALF_GOAL, end * (length + WALL), side * (width + WALL));
                Convex corner = Geometry.createSquare(Pitch.CORNER * Math.sqrt(2));
                corner.rotate(Math.PI / 4);
                corner.translate(end * length, side * width);
                walls.addFixture(corner, 1, 0, 0);
            }
        }
        walls.setMass(MassType.INFINITE);
        world.addBody(walls);
    }

    private void addBox(double x1, double y1, double x2, double y2) {
        Convex box = Geometry.createRectangle(Math.abs(x2 - x1), Math.abs(y2 - y1));
        box.translate((x1 + x2) / 2, (y1 + y2) / 2);
        walls.addFixture(box, 1, 0, 0);
    }

    private Body addDisc(double radius, double density) {
        var body = new Body();
        body.addFixture(Geometry.createCircle(radius), density, 0, 0);
        body.setMass(MassType.FIXED_ANGULAR_VELOCITY);
        world.addBody(body);
        return body;
    }

    /** Sets a player's body for the next step, as it will be {@code seconds} after its state. */
    void put(Player player, double seconds) {
        Body body = bodies[player.seat()];
        body.setEnabled(player.isPlaying());
        put(body, player.after(seconds), player.velocity);
    }

    private static void put(Body body, Vector2 position, Vector2 velocity) {
        body.getTransform().setTranslation(position);
        body.setLinearVelocity(velocity);
    }

    /** Steps the players that were {@link #put}, and moves {@code ball}. */
    void step(Ball ball) {
        put(ballBody, ball.position, ball.velocity);
        ballBody.setLinearDamping(ball.isLoose() ? Ball.DRAG : 0);
        boolean inNet = Math.abs(ball.position.x) > Pitch.HALF_LENGTH + Ball.RADIUS;
        ballBody.getFixture(0).setRestitution(ball.isLoose() && !inNet ? BOUNCE : 0);
        world.setUpdateRequired(true);
        world.step(1);
        take(ballBody, ball);
    }

    /** Moves a player to where the step left its body. */
    void take(Player player) {
        take(bodies[player.seat()], player);
    }

    private static void take(Body body, Disc disc) {
        Vector2 position = body.getTransform().getTranslation();
        // A fast ball can be more than half into a wall before it bounces. It is put back to where it only touches.
        for (int tries = 0; tries < 4 && !Pitch.contains(position.x, position.y); tries++) {
            position.add(disc.position).divide(2);
        }
        if (Pitch.contains(position.x, position.y)) {
            disc.position.set(position);
        }
        disc.velocity.set(body.getLinearVelocity());
    }
}
