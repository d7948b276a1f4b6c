package dev.evenstep.entity;

import java.util.List;

/** A unit quaternion that turns about a fixed axis. The rates of its x, y and z are its angular velocity, in radians a tick. */
final class SpinMotion extends Motion {
    static final int COMPONENTS = 4;

    private final int x;
    private final int y;
    private final int z;
    private final int w;

    SpinMotion(List<SentField> fields, int rates, int anchorIndex, int anchorWord) {
        super(fields, rates, anchorIndex, anchorWord);
        x = fields.get(0).index();
        y = x + 1;
        z = x + 2;
        w = x + 3;
    }

    @Override
    protected void extrapolate(double[] version, double ticks, double[] out) {
        double speed = length(version[rates + x], version[rates + y], version[rates + z]);
        double scale = speed == 0 ? 0 : Math.sin(speed * ticks / 2) / speed;
        double turnX = version[rates + x] * scale;
        double turnY = version[rates + y] * scale;
        double turnZ = version[rates + z] * scale;
        double turnW = Math.cos(speed * ticks / 2);
        // The product of that turn and the version's quaternion.
        out[x] = turnW * version[x] + turnX * version[w] + turnY * version[z] - turnZ * version[y];
        out[y] = turnW * version[y] - turnX * version[z] + turnY * version[w] + turnZ * version[x];
        out[z] = turnW * version[z] + turnX * version[y] - turnY * version[x] + turnZ * version[w];
        out[w] = turnW * version[w] - turnX * version[x] - turnY * version[y] - turnZ * version[z];
        normalize(out);
    }

    @Override
    protected void setRates(double[] version, double[] earlier, double[] later, int ticks) {
        // The turn between them is the product of the later and the earlier's conjugate.
        double turnX = later[x] * earlier[w] - later[w] * earlier[x] - later[y] * earlier[z] + later[z] * earlier[y];
        double turnY = later[y] * earlier[w] - later[w] * earlier[y] - later[z] * earlier[x] + later[x] * earlier[z];
        double turnZ = later[z] * earlier[w] - later[w] * earlier[z] - later[x] * earlier[y] + later[y] * earlier[x];
        double turnW = dot(later, earlier);
        double sine = length(turnX, turnY, turnZ);
        double scale = sine == 0 ? 0 : Math.copySign(2 * Math.atan2(sine, Math.abs(turnW)), turnW) / sine / ticks;
        setRate(version, fields[0], turnX * scale);
        setRate(version, fields[1], turnY * scale);
        setRate(version, fields[2], turnZ * scale);
    }

    /** A quaternion and its negative are the same rotation. The change is for the sign that {@code from} has. */
    @Override
    void subtract(double[] values, double[] from, double[] out) {
        double sign = dot(values, from) < 0 ? -1 : 1;
        for (int i = x; i <= w; i++) {
            out[i] = sign * values[i] - from[i];
        }
    }

    @Override
    void add(double[] values, double[] change, double share) {
        for (int i = x; i <= w; i++) {
            values[i] += share * change[i];
        }
        normalize(values);
    }

    private double dot(double[] one, double[] other) {
        return one[x] * other[x] + one[y] * other[y] + one[z] * other[z] + one[w] * other[w];
    }

    private static double length(double x, double y, double z) {
        return Math.sqrt(x * x + y * y + z * z);
    }

    private void normalize(double[] values) {
        double length = Math.sqrt(dot(values, values));
        for (int i = x; length > 0 && i <= w; i++) {
            values[i] /= length;
        }
    }
}
