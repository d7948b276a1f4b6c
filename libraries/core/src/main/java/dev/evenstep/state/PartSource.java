package dev.evenstep.state;

/** The parts of a game as they stand: at the authority, or in a room that passes them on. */
public interface PartSource {
    /** What the first version of a part is coded against. */
    @SuppressWarnings("MutablePublicArray") // It is empty.
    byte[] NOTHING = {};

    /** How many ticks the match has had. */
    int tick();

    int parts();

    /** Never to be changed. It is the same array for as long as the part stays the same, and never again after that. */
    byte[] part(int part);

    /** See {@link dev.evenstep.Viewable#priority}. */
    int priority(int part, int seat);
}
