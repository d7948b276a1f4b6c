package dev.evenstep.games.asteroids;

import dev.evenstep.Dice;
import dev.evenstep.Entity;
import dev.evenstep.Fields;
import dev.evenstep.SentFields;
import dev.evenstep.State;
import java.util.Arrays;
import java.util.List;

/** One body. Lengths are in the scene's units, and times in seconds. */
public final class Rock extends Entity implements State {
    public static final double POSITION_PRECISION = 0.01;
    public static final double ROTATION_PRECISION = 0.001;

    private static final double TICK = 1.0 / 60;
    private static final double SPHERE_RADIUS = 31.5;
    private static final double ACCELERATION = 5;
    private static final double PULL_TO_CENTRE = 10;
    private static final double RESTITUTION = 0.5;
    private static final double FASTEST_SPIN = Math.PI / 4;
    private static final int AXES = 3;
    private static final List<String> AXIS_NAMES = List.of("x", "y", "z");

    private final double[] position = new double[AXES];
    private final double[] velocity = new double[AXES];

    // Quaternions, as x, y, z and w: its attitude, and the turn that it makes in one tick.
    private final double[] rotation = {0, 0, 0, 1};
    private final double[] spin = {0, 0, 0, 1};

    private double scale;
    private double targetSpeed;

    void scatter(Dice dice) {
        scale = 0.25 + 0.75 * dice.nextDouble();
        targetSpeed = 1 + 3 * dice.nextDouble();
        addTo(position, direction(dice), SPHERE_RADIUS * StrictMath.cbrt(dice.nextDouble()));
        addTo(velocity, direction(dice), targetSpeed);
        spinAnew(dice);
    }

    /** Of length 1, and as likely one way as another. */
    private static double[] direction(Dice dice) {
        double z = 2 * dice.nextDouble() - 1;
        double bearing = 2 * Math.PI * dice.nextDouble();
        double flat = Math.sqrt(1 - z * z);
        return new double[] {flat * StrictMath.cos(bearing), flat * StrictMath.sin(bearing), z};
    }

    private void spinAnew(Dice dice) {
        double halfAngle = FASTEST_SPIN * dice.nextDouble() * TICK / 2;
        Arrays.fill(spin, 0);
        addTo(spin, direction(dice), StrictMath.sin(halfAngle));
        spin[AXES] = StrictMath.cos(halfAngle);
    }

    void move() {
        double distance = Math.sqrt(dot(position, position));
        double speed = Math.sqrt(dot(velocity, velocity));
        if (distance > SPHERE_RADIUS) {
            addTo(velocity, position, -PULL_TO_CENTRE * TICK / distance);
        } else if (speed > 0) {
            double change = Math.max(-ACCELERATION * TICK, Math.min(targetSpeed - speed, ACCELERATION * TICK));
            addTo(velocity, velocity, change / speed);
        }
        addTo(position, velocity, TICK);
        double[] before = rotation.clone();
        for (int axis = 0; axis < AXES; axis++) {
            int next = (axis + 1) % AXES;
            int last = (axis + 2) % AXES;
            rotation[axis] = spin[AXES] * before[axis]
                    + spin[axis] * before[AXES]
                    + spin[next] * before[last]
                    - spin[last] * before[next];
        }
        rotation[AXES] = spin[AXES] * before[AXES] - dot(spin, before);
    }

    /** Returns false unless they touch and are coming closer. */
    boolean bounceOff(Rock other, Dice dice) {
        double[] apart = position.clone();
        addTo(apart, other.position, -1);
        double squared = dot(apart, apart);
        double closing = dot(other.velocity, apart) - dot(velocity, apart);
        if (squared > (radius() + other.radius()) * (radius() + other.radius()) || closing <= 0) {
            return false;
        }
        double impulse = (1 + RESTITUTION) * closing / squared / (1 / mass() + 1 / other.mass());
        addTo(velocity, apart, impulse / mass());
        addTo(other.velocity, apart, -impulse / other.mass());
        spinAnew(dice);
        other.spinAnew(dice);
        return true;
    }

    private double mass() {
        return scale * scale * scale;
    }

    private static double dot(double[] one, double[] other) {
        return one[0] * other[0] + one[1] * other[1] + one[2] * other[2];
    }

    private static void addTo(double[] sum, double[] vector, double factor) {
        for (int axis = 0; axis < AXES; axis++) {
            sum[axis] += factor * vector[axis];
        }
    }

    /** A copy of its quaternion: x, y, z and w. */
    public double[] rotation() {
        return rotation.clone();
    }

    @Override
    public double x() {
        return position[0];
    }

    @Override
    public double y() {
        return position[1];
    }

    @Override
    public double z() {
        return position[2];
    }

    @Override
    public double radius() {
        return 1.5 * scale;
    }

    @Override
    public void sent(SentFields f) {
        scale = f.real("scale", scale, POSITION_PRECISION);
        for (int axis = 0; axis < AXES; axis++) {
            position[axis] = f.smooth(AXIS_NAMES.get(axis), position[axis], POSITION_PRECISION, 1);
        }
        double[] sent =
                f.rotation("rotation", rotation[0], rotation[1], rotation[2], rotation[AXES], ROTATION_PRECISION);
        System.arraycopy(sent, 0, rotation, 0, rotation.length);
    }

    @Override
    public void fields(Fields f) {
        f.doubles("position", position);
        f.doubles("velocity", velocity);
        f.doubles("rotation", rotation);
        f.doubles("spin", spin);
        scale = f.float64("scale", scale);
        targetSpeed = f.float64("targetSpeed", targetSpeed);
    }
}
