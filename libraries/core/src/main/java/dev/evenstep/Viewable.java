package dev.evenstep;

import java.util.List;

/**
 * A game that says what each member may see of it, for the modes that {@link Mode#hasViews}. Only the authority calls
 * {@link #step}. Each member has a copy of the game, made from a setup whose seed is 0, into which the engine loads the
 * parts that the member is sent. Whatever is in no such part stays as the constructor left it.
 *
 * <p>A game that allows those modes without being viewable is one part, its whole state, which everyone sees.
 */
public interface Viewable extends Game {
    /** Stands for the seat of a member that has none. */
    int SPECTATOR = -1;

    /** The priority of a part that is never sent. */
    int HIDDEN = 0;

    /** The priority of a part that {@link #predict} changes. Such parts go in every packet, all from the same tick. */
    int PREDICTED = 255;

    /** How many parts there are, up to {@link Limits#PARTS}. It must depend on the setup's rules alone. */
    int parts();

    /** Visits one part, as {@link #fields} visits the whole. Parts may arrive in any order, and from different ticks. */
    void part(int part, View view);

    /**
     * How much the player on {@code seat}, or a {@link #SPECTATOR}, needs a part just now: from {@link #HIDDEN} to
     * {@link #PREDICTED}. When the budget is short, a part of twice the priority is sent twice as often.
     */
    default int priority(int part, int seat) {
        return 1;
    }

    /** Whether the player on {@code seat}, or a {@link #SPECTATOR}, is told of an effect. */
    default boolean hears(Effect effect, int seat) {
        return true;
    }

    /**
     * Advances a member's copy by one tick, as far as the input of its own {@code seats} allows. It may change only their
     * {@link #PREDICTED} parts. The other seats' input is neutral, and {@link Tick#random} is not the authority's. Effects
     * become cues.
     */
    default void predict(Tick tick, List<Integer> seats) {}
}
