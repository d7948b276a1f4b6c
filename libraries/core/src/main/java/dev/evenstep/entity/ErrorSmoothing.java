package dev.evenstep.entity;

/**
 * How far an entity is drawn from where the member now takes it to be. A correction is added to it, so that the picture does not jump, and it
 * then fades. A correction as large as a teleport is shown at once.
 */
final class ErrorSmoothing {
    private final EntityLayout layout;
    private final double[] offset;
    private boolean isZero = true;

    ErrorSmoothing(EntityLayout layout) {
        this.layout = layout;
        offset = new double[layout.valueCount()];
    }

    /** The values of one moment have been corrected. It changes {@code before}. */
    void onCorrection(double[] before, double[] after) {
        apply(before);
        isZero = true;
        for (Motion motion : layout.motions()) {
            motion.subtract(before, after, offset);
            if (motion.isTeleport(offset, 1)) {
                motion.clear(offset);
            }
        }
        fade(1);
    }

    /** Keeps that {@code share} of it. */
    void fade(double share) {
        isZero = true;
        for (int i = 0; i < offset.length; i++) {
            offset[i] = Math.abs(offset[i] * share) < 1e-9 ? 0 : offset[i] * share;
            isZero &= offset[i] == 0;
        }
    }

    void apply(double[] values) {
        for (int i = 0; !isZero && i < layout.motions().length; i++) {
            layout.motions()[i].add(values, offset, 1);
        }
    }
}
