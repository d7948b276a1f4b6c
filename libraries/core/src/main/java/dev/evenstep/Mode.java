package dev.evenstep;

/** How members keep their games in step. */
public enum Mode {
    /** A tick runs only when everyone's input for it is in hand. */
    LOCKSTEP,
    /** Missing input is predicted, and a wrong prediction is simulated again. */
    ROLLBACK,
    /** The room runs the game, and sends each member only what it may see. */
    AUTHORITATIVE,
    /** One player's process runs the game, and the others see it through the room. It needs no determinism. */
    ELECTED;

    /** Whether members get views of one game, and not the log. See {@link Viewable}. */
    public boolean hasViews() {
        return this == AUTHORITATIVE || this == ELECTED;
    }
}
