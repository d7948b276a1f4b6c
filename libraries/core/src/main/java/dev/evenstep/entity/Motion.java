package dev.evenstep.entity;

import dev.evenstep.Sent;
import java.util.List;

/**
 * Smooth fields that are extrapolated together, from one tick: their <b>anchor</b>. Its methods take whole arrays of an entity's values, or
 * versions as {@link EntityLayout} has them, and touch only its own fields.
 */
abstract sealed class Motion permits LinearMotion, SpinMotion {
    /** What is left of the precision is for the rounding of a float. */
    static final double SHARE_OF_PRECISION = 0.97;

    protected final SentField[] fields;

    /** How far a rate is from its value in a version. */
    protected final int rates;

    private final int anchorIndex;
    private final int anchorWord;

    Motion(List<SentField> fields, int rates, int anchorIndex, int anchorWord) {
        this.fields = fields.toArray(SentField[]::new);
        this.rates = rates;
        this.anchorIndex = anchorIndex;
        this.anchorWord = anchorWord;
    }

    /** The values after {@code ticks} of its rates. */
    protected abstract void extrapolate(double[] version, double ticks, double[] out);

    /** Gives the version the rates that lead from one sample to the other in that many ticks. */
    protected abstract void setRates(double[] version, double[] earlier, double[] later, int ticks);

    /** The shortest change that leads {@code from} some values to others. */
    abstract void subtract(double[] values, double[] from, double[] out);

    /** Makes a share of such a change. */
    abstract void add(double[] values, double[] change, double share);

    final Sent.Audience audience() {
        return fields[0].audience();
    }

    final int anchorWord() {
        return anchorWord;
    }

    final double anchor(double[] version) {
        return version[anchorIndex];
    }

    final void anchor(double[] version, double tick) {
        version[anchorIndex] = tick;
    }

    final void evaluate(double[] version, double tick, double[] out) {
        extrapolate(version, tick - version[anchorIndex], out);
    }

    /** Whether a member that has this version draws the sample of that tick well enough. */
    boolean fits(double[] version, int tick, double[] sample, double[] scratch) {
        evaluate(version, tick, scratch);
        subtract(scratch, sample, scratch);
        for (SentField field : fields) {
            if (!(Math.abs(scratch[field.index()]) <= SHARE_OF_PRECISION * field.precision())) {
                return false;
            }
        }
        return true;
    }

    final boolean isTeleport(double[] change, double ticks) {
        for (SentField field : fields) {
            if (!(Math.abs(change[field.index()]) <= field.fastest() * ticks)) {
                return true;
            }
        }
        return false;
    }

    final void clear(double[] change) {
        for (SentField field : fields) {
            change[field.index()] = 0;
        }
    }

    /** Makes the version go through two samples, which may be of one tick. After a teleport it stands still at the later. */
    final void restart(
            double[] version, double[] earlier, int earlierTick, double[] later, int laterTick, double[] scratch) {
        subtract(later, earlier, scratch);
        boolean moves = earlierTick < laterTick && !isTeleport(scratch, laterTick - earlierTick);
        for (SentField field : fields) {
            version[field.index()] =
                    field.fromUnits(field.toUnits(field.normalize((moves ? earlier : later)[field.index()])));
            version[rates + field.index()] = 0;
        }
        anchor(version, moves ? earlierTick : laterTick);
        if (moves) {
            setRates(version, earlier, later, laterTick - earlierTick);
        }
    }

    /**
     * Improves a version that {@link #restart} has just made from samples that many ticks apart, by comparing it with the one before.
     * {@code measured} keeps that one from call to call, as it was before this improved it.
     */
    void followCurve(double[] version, double[] measured, int ticksApart) {}

    /** Starts it again at this sample, at the same rates. */
    final void moveAnchor(double[] version, double[] sample, int tick) {
        for (SentField field : fields) {
            version[field.index()] = field.fromUnits(field.toUnits(field.normalize(sample[field.index()])));
        }
        anchor(version, tick);
    }

    protected final void setRate(double[] version, SentField field, double rate) {
        version[rates + field.index()] = field.fromRateSteps(field.toRateSteps(rate));
    }
}
