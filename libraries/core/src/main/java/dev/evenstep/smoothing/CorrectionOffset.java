package dev.evenstep.smoothing;

/**
 * How far a thing is drawn from where the game has it. A correction is added to it, so that the picture does not jump, and it then fades.
 *
 * <p>It fades exponentially, within two bounds. It is slow enough that the thing never seems to move at twice its speed, and above all
 * quick enough to be gone by a deadline. All times are in ticks.
 */
final class CorrectionOffset {
    /** How fast a thing may seem to move, as a multiple of its own speed. */
    private static final double MAX_APPARENT_SPEED = 1.9;

    /** The time constant of the exponential, as a share of the time that a correction is given. */
    private static final double TIME_CONSTANT = 0.2;

    private final Coordinates value = new Coordinates();
    private double duration;
    private double timeLeft;

    /** The highest speed that the thing has had since the offset was last zero. */
    private double speed;

    Coordinates value() {
        return value;
    }

    void clear() {
        value.clear();
        timeLeft = 0;
        speed = 0;
    }

    /** Hides a {@code share} of a move, which is then shown over no more than {@code duration}. */
    void hide(Coordinates move, double share, double duration) {
        if (!move.isZero()) {
            value.add(move, -share);
            this.duration = duration;
            timeLeft = duration;
        }
    }

    void onSpeed(double speed) {
        this.speed = Math.max(this.speed, speed);
    }

    /** Fades for one frame, in which the thing itself has {@code moved} that far. */
    void fade(double elapsed, double moved) {
        if (timeLeft <= elapsed) {
            clear();
            return;
        }
        double share = 1 - Math.exp(-elapsed / (TIME_CONSTANT * duration));
        double distance = value.length();
        if (distance > 0) {
            share = Math.min(share, (MAX_APPARENT_SPEED * speed * elapsed - moved) / distance);
        }
        value.scale(1 - Math.max(share, elapsed / timeLeft));
        timeLeft -= elapsed;
    }
}
