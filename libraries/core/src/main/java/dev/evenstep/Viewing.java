package dev.evenstep;

/** A replay that is being watched. */
public interface Viewing<G extends Game> extends Scene<G> {
    /** The first tick: later than 0 if the recorder joined late. */
    int start();

    /** The tick after the last. */
    int end();

    /** Whether it has been played to its end. */
    boolean isOver();

    /** Goes to the nearest tick that the replay has, forwards or back. The ticks passed over give no cues. */
    void seek(int tick);

    /** See {@link #speed(double)}. */
    double speed();

    /** How fast it plays: 1 as it was played, and 0 not at all. */
    void speed(double speed);
}
