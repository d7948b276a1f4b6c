package dev.evenstep;

/** A deterministic simulation: the same state and the same row of inputs always give the same next state. */
public interface Game extends AutomaticState {
    /**
     * Advances by one tick. The engine may restore an earlier state and call this again with other inputs, so it must
     * touch nothing outside the game. Use {@link Tick#emit} for sound and anything else that is.
     */
    void step(Tick tick);
}
