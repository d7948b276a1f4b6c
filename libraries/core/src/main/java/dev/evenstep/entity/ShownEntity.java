package dev.evenstep.entity;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** An entity in a member's copy of the game. */
final class ShownEntity {
    private final EntityBase entity;
    private final EntityLayout layout;
    private final ErrorSmoothing smoothing;

    /** Its values after the latest predicted tick; null unless it is predicted. */
    private double @Nullable [] latest;

    /** Its values one tick before that. */
    private double[] previous = {};

    /** During a reconciliation, what {@link #latest} was before it. */
    private double @Nullable [] mispredicted;

    ShownEntity(EntityBase entity, EntityLayout layout) {
        this.entity = entity;
        this.layout = layout;
        smoothing = new ErrorSmoothing(layout);
        entity.shown(this);
    }

    EntityBase entity() {
        return entity;
    }

    EntityLayout layout() {
        return layout;
    }

    ErrorSmoothing smoothing() {
        return smoothing;
    }

    boolean isPredicted() {
        return latest != null;
    }

    /** Starts to predict it from these values, or starts again. */
    void predictFrom(double[] values) {
        mispredicted = mispredicted == null ? latest : mispredicted;
        latest = Arrays.copyOf(values, layout.valueCount());
        previous = latest.clone();
    }

    /** It is drawn on from where it was predicted to be. {@code interpolated} is where it is from now on. */
    void stopPredicting(double[] interpolated) {
        smoothing.onCorrection(requireNonNull(latest), interpolated);
        latest = null;
        mispredicted = null;
    }

    /** A tick has been predicted. */
    void samplePrediction(FieldValues fields) {
        double[] free = previous;
        previous = requireNonNull(latest);
        latest = free;
        fields.sample(entity, layout, latest);
    }

    /** The ticks that had been predicted have been predicted again. */
    void endReconciliation() {
        if (mispredicted != null) {
            smoothing.onCorrection(mispredicted, requireNonNull(latest));
            mispredicted = null;
        }
    }

    /** Gives the entity the values to predict on from. */
    void loadPrediction(FieldValues fields) {
        fields.load(entity, layout, requireNonNull(latest));
    }

    /** Gives it values to draw: a {@code share} of the way through the latest tick, with what is left of any correction. */
    void drawPrediction(double share, EntitySampler sampler) {
        double[] drawn = sampler.latest();
        System.arraycopy(requireNonNull(latest), 0, drawn, 0, layout.valueCount());
        for (Motion motion : layout.motions()) {
            motion.subtract(previous, drawn, sampler.scratch());
            if (!motion.isTeleport(sampler.scratch(), 1)) {
                motion.add(drawn, sampler.scratch(), 1 - share);
            }
        }
        draw(drawn, sampler.fields());
    }

    void draw(double[] values, FieldValues fields) {
        smoothing.apply(values);
        fields.load(entity, layout, values);
    }
}
