package dev.evenstep.entity;

import java.util.List;

/** Numbers and angles that each change at a rate of their own. */
final class LinearMotion extends Motion {
    /** A motion that needs a new version within this many ticks is taken to be on a curve. */
    private static final int CURVE_TICKS = 24;

    LinearMotion(List<SentField> fields, int rates, int anchorIndex, int anchorWord) {
        super(fields, rates, anchorIndex, anchorWord);
    }

    @Override
    protected void extrapolate(double[] version, double ticks, double[] out) {
        for (SentField field : fields) {
            out[field.index()] = field.normalize(version[field.index()] + ticks * version[rates + field.index()]);
        }
    }

    @Override
    protected void setRates(double[] version, double[] earlier, double[] later, int ticks) {
        for (SentField field : fields) {
            setRate(version, field, field.difference(later[field.index()], earlier[field.index()]) / ticks);
        }
    }

    /**
     * A tangent leaves a curve sooner than a chord does. So it bends each rate to the inside, by as much as makes the curve come back to the
     * line before the gap is half the precision. Rounding takes the other half. A version then lasts almost twice as long.
     */
    @Override
    void followCurve(double[] version, double[] measured, int ticksApart) {
        double ticks = anchor(version) - anchor(measured);
        for (SentField field : fields) {
            double rate = version[rates + field.index()];
            double acceleration = (rate - measured[rates + field.index()]) / ticks;
            double gap = 0.45 * field.precision();
            // A slighter one may be only rounding.
            if (ticks < CURVE_TICKS && Math.abs(acceleration) * CURVE_TICKS * CURVE_TICKS > 2 * field.precision()) {
                double bend = Math.min(Math.sqrt(2 * Math.abs(acceleration) * gap), gap / ticksApart);
                setRate(version, field, rate + Math.copySign(bend, acceleration));
            }
            measured[rates + field.index()] = rate;
        }
        anchor(measured, anchor(version));
    }

    @Override
    void subtract(double[] values, double[] from, double[] out) {
        for (SentField field : fields) {
            out[field.index()] = field.difference(values[field.index()], from[field.index()]);
        }
    }

    @Override
    void add(double[] values, double[] change, double share) {
        for (SentField field : fields) {
            values[field.index()] = field.normalize(values[field.index()] + share * change[field.index()]);
        }
    }
}
