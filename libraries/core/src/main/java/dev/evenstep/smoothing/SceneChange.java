package dev.evenstep.smoothing;

/** Why the game that a scene shows has just changed. */
public enum SceneChange {
    /** It has stepped or predicted one tick, perhaps not for the first time. */
    TICK,
    /** A checkpoint was loaded. Ticks follow, and then {@link #RESIMULATED}. */
    ROLLED_BACK,
    /** The predicted parts were loaded from the newest view. Ticks follow, and then {@link #RESIMULATED}. */
    REBASED,
    /** A rollback or a reconciliation is complete. */
    RESIMULATED,
    /** The parts that are not predicted were moved on to this frame's time. */
    INTERPOLATED,
    /** A whole state was loaded from a view. It has no smooth fields, so it stands until the next. */
    STATE_LOADED,
    /** The smooth fields of predicted entities were given their values for this frame. */
    PREDICTION_INTERPOLATED,
    /** A replay is about to go to another tick. */
    SEEKING
}
