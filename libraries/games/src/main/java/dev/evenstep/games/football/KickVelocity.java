package dev.evenstep.games.football;

import java.util.List;
import org.dyn4j.geometry.Vector2;

/** Gives the ball's velocity for a pass or a shot. Both bend a little towards what the player must have meant. */
final class KickVelocity {
    private static final double SOFTEST_SHOT = 14;
    private static final double HARDEST_SHOT = 28;
    private static final double SHOT_HELP = Math.toRadians(20);
    private static final double INSIDE_POST = Pitch.HALF_GOAL - 2 * Ball.RADIUS;

    private static final double PASS_HELP = Math.toRadians(45);
    private static final double ARRIVING_SPEED = 11;
    private static final double HARDEST_PASS = 24;
    private static final double LONGEST_LEAD_SECONDS = 0.9;
    private static final double KNOCK_ON_SPEED = 12;

    private KickVelocity() {}

    /** The turn from one direction to another, from -π to π. */
    static double angle(Vector2 from, Vector2 to) {
        return Math.atan2(from.cross(to), from.dot(to));
    }

    /** A shot that would go narrowly wide goes just inside the post. */
    static Vector2 shot(Player player, Ball ball) {
        Vector2 aim = player.heading();
        Vector2 toGoal = ball.position.to(Pitch.target(player.team()));
        double one = angle(aim, toGoal.sum(0, INSIDE_POST));
        double other = angle(aim, toGoal.sum(0, -INSIDE_POST));
        double nearer = Math.abs(one) < Math.abs(other) ? one : other;
        if (one * other > 0 && Math.abs(nearer) <= SHOT_HELP) {
            aim.rotate(nearer);
        }
        return aim.multiply(SOFTEST_SHOT + (HARDEST_SHOT - SOFTEST_SHOT) * player.charge());
    }

    /**
     * A pass goes into the path of the team-mate that is most nearly ahead, or without one is knocked on.
     *
     * @param lagSeconds how long ago the others were where they are seen
     */
    static Vector2 pass(Player player, Ball ball, List<Player> players, double lagSeconds) {
        Vector2 pass = player.heading().multiply(KNOCK_ON_SPEED);
        double least = PASS_HELP;
        for (Player mate : players) {
            if (mate != player && mate.team() == player.team() && mate.isPlaying()) {
                Vector2 toMate = ball.position.to(mate.after(lagSeconds));
                double off = Math.abs(angle(player.heading(), toMate));
                if (off < least) {
                    least = off;
                    pass = lead(toMate, mate.velocity);
                }
            }
        }
        return pass;
    }

    private static Vector2 lead(Vector2 toMate, Vector2 run) {
        Vector2 path = toMate;
        for (int guess = 0; guess < 3; guess++) {
            double seconds = 2 * path.getMagnitude() / (passSpeed(path) + ARRIVING_SPEED);
            path = toMate.sum(run.product(Math.min(seconds, LONGEST_LEAD_SECONDS)));
        }
        return path.setMagnitude(passSpeed(path));
    }

    private static double passSpeed(Vector2 path) {
        return Math.min(HARDEST_PASS, ARRIVING_SPEED + Ball.DRAG * path.getMagnitude());
    }
}
