package dev.evenstep;

/**
 * A game of {@link Entities}. With views, each member's copy has those that it sees, and {@link #predict} moves its own ahead of the
 * authority. It may have {@link #parts} as well, such as for a score. In lockstep and rollback it is a game like any other.
 */
public interface EntityGame extends Viewable {
    /** Always the same object. */
    Entities<?> entities();

    /** Says what the player on {@code seat} sees just now. Only the authority calls it, and it must not change the game. */
    void interest(int seat, Interest sees);

    /** The same for a spectator, and for a replay that a server makes of views. A player may be watching too. */
    void spectatorInterest(Interest sees);

    @Override
    default int parts() {
        return 0;
    }

    @Override
    default void part(int part, View view) {}
}
