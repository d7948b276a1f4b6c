package dev.evenstep.games.football;

import dev.evenstep.Fields;
import org.dyn4j.geometry.Vector2;

/** The ball, which rolls loose or is dribbled by one player. */
public final class Ball extends Disc {
    public static final double RADIUS = 0.3;

    /** The {@link #carrier} of a loose ball. */
    public static final int NOBODY = -1;

    /** The speed that a loose ball loses in each metre. */
    static final double DRAG = 0.8;

    private static final double DRIBBLE_DISTANCE = 1;
    private static final double PULL_A_SECOND = 18;
    private static final double FASTEST_PULL = 18;

    private final int seats;
    private int carrier = NOBODY;
    private int toucher = NOBODY;

    Ball(int seats) {
        this.seats = seats;
    }

    /** The seat that dribbles it, or {@link #NOBODY}. */
    public int carrier() {
        return carrier;
    }

    /** The seat that last had it since the kick-off, or {@link #NOBODY}. */
    public int toucher() {
        return toucher;
    }

    boolean isLoose() {
        return carrier == NOBODY;
    }

    void centre() {
        stopAt(new Vector2());
        carrier = NOBODY;
        toucher = NOBODY;
    }

    void give(int seat) {
        carrier = seat;
        toucher = seat;
    }

    void release() {
        carrier = NOBODY;
    }

    /** Draws it towards the feet of {@code player}. It is moved by its speed alone, so walls still stop it. */
    void follow(Player player) {
        Vector2 feet = player.heading().multiply(DRIBBLE_DISTANCE).add(player.position);
        Vector2 pull = position.to(feet);
        double speed = Math.min(FASTEST_PULL, PULL_A_SECOND * pull.normalize());
        velocity.set(pull.multiply(speed).add(player.velocity));
    }

    /** Where it will have rolled after {@code seconds}, if it meets nothing. */
    Vector2 rolled(double seconds) {
        return after(isLoose() ? (1 - Math.exp(-DRAG * seconds)) / DRAG : seconds);
    }

    /** A rolling ball must not seem to turn back, and one that is taken should be at the player's feet soon. */
    @Override
    double fade(double metres) {
        return isLoose()
                ? Math.min(super.fade(metres), 0.1 + velocity.getMagnitude() * Football.TICK_SECONDS / 2)
                : Math.min(metres * 0.3, 0.35);
    }

    @Override
    void status(Fields f) {
        carrier = seat(f.int32("carrier", carrier));
        toucher = seat(f.int32("toucher", toucher));
    }

    // Views come from another player's process.
    private int seat(int value) {
        return value >= 0 && value < seats ? value : NOBODY;
    }
}
