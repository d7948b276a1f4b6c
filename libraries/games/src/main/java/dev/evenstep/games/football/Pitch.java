package dev.evenstep.games.football;

import org.dyn4j.geometry.Vector2;

/** The walled pitch, in metres from the centre spot. The goals are at either end of x, and y grows down the screen. */
public final class Pitch {
    /** From the centre to a goal line. */
    public static final double HALF_LENGTH = 18;

    public static final double HALF_WIDTH = 10;

    /** From the middle of a goal to a post. */
    public static final double HALF_GOAL = 2.5;

    public static final double GOAL_DEPTH = 1.5;

    /** A diagonal wall cuts this much off both sides of each corner. */
    public static final double CORNER = 2;

    public static final double CIRCLE_RADIUS = 3.5;

    // Where a team lines up, as the distance from the halfway line and y.
    private static final double[][] PLACES = {{6, 0}, {13, 0}, {7, -5}, {7, 5}};

    private Pitch() {}

    /** Whether a point is within the walls, on the pitch or in a goal. */
    public static boolean contains(double x, double y) {
        double toEnd = HALF_LENGTH - Math.abs(x);
        double toSide = HALF_WIDTH - Math.abs(y);
        return Math.abs(y) <= HALF_GOAL ? toEnd >= -GOAL_DEPTH : toEnd >= 0 && toSide >= 0 && toEnd + toSide >= CORNER;
    }

    /** The middle of the goal line that {@code team} attacks. */
    static Vector2 target(Team team) {
        return new Vector2(team.forward() * HALF_LENGTH, 0);
    }

    /** Where the {@code rank}-th player of a team, from 0, lines up. */
    static Vector2 place(Team team, int rank) {
        return new Vector2(-team.forward() * PLACES[rank][0], PLACES[rank][1]);
    }
}
