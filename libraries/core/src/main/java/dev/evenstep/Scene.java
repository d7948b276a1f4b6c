package dev.evenstep;

/** A running game that a render loop advances and draws. Use it from one thread. */
public interface Scene<G extends Game> {
    /** Does whatever is due, and never blocks. Call it once a frame. */
    void update();

    /** The state to draw. Each match has a new object, so ask again each frame, and do not change it. */
    G game();

    /** What the game was started from. */
    Setup setup();

    /** How many ticks {@link #game} has stepped. */
    int tick();

    /** How far the clock is into the next tick, from 0 to 1, for drawing between two states. A {@link Smoothing} does that for positions. */
    float alpha();
}
