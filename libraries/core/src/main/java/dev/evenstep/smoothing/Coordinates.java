package dev.evenstep.smoothing;

/** A position and an angle, or the difference between two. It is changed in place, so that smoothing allocates nothing. */
final class Coordinates {
    private double x;
    private double y;
    private double z;
    private double angle;

    double x() {
        return x;
    }

    double y() {
        return y;
    }

    double z() {
        return z;
    }

    double angle() {
        return angle;
    }

    Coordinates set(double x, double y, double z, double angle) {
        this.x = x;
        this.y = y;
        this.z = z;
        this.angle = angle;
        return this;
    }

    Coordinates set(Coordinates other) {
        return set(other.x, other.y, other.z, other.angle);
    }

    void clear() {
        set(0, 0, 0, 0);
    }

    /** Becomes the move that leads {@code from} one {@code to} the other, turning the shorter way. */
    Coordinates setMove(Coordinates from, Coordinates to, double fullTurn) {
        double turn = to.angle - from.angle;
        return set(to.x - from.x, to.y - from.y, to.z - from.z, turn - fullTurn * Math.rint(turn / fullTurn));
    }

    Coordinates add(Coordinates other, double times) {
        return set(x + other.x * times, y + other.y * times, z + other.z * times, angle + other.angle * times);
    }

    void scale(double factor) {
        set(x * factor, y * factor, z * factor, angle * factor);
    }

    double length() {
        return Math.sqrt(x * x + y * y + z * z);
    }

    boolean isZero() {
        return x == 0 && y == 0 && z == 0 && angle == 0;
    }

    /** Whether it goes no further than {@code limit} along any axis. It is false if any of it is not a number. */
    boolean isWithin(double limit) {
        return Math.abs(x) <= limit && Math.abs(y) <= limit && Math.abs(z) <= limit && !Double.isNaN(angle);
    }
}
