package dev.evenstep;

/** How members keep their games in step. */
public enum Mode {
    /** A tick runs only when everyone's input for it is in hand. */
    LOCKSTEP,
    /** Missing input is predicted, and a wrong prediction is simulated again. */
    ROLLBACK
}
