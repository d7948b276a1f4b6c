package dev.evenstep;

/**
 * A game that cannot be saved after every tick, such as an emulator in the middle of an instruction or a frame. The engine
 * takes checkpoints and snapshots only when it can, and simulates forward from them.
 */
public interface Intermittent extends Game {
    /**
     * Whether {@link #fields} now holds all that is needed to go on. The answer must be as deterministic as {@link #step},
     * and true at least once a second. A new game counts as one that can be saved. On other ticks {@code fields} is still
     * called, but only to hash or to show the state.
     *
     * <p>A restore may come at any time, so when {@code fields} has loaded a state that can be saved, whatever it leaves
     * out must no longer matter.
     */
    boolean canBeSaved();
}
