package dev.evenstep.state;

import dev.evenstep.entity.VisibleEntities;
import java.util.List;

/** The fixed parts and the entities of a game as they stand: at the authority, or in a room that passes them on. */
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

    /** What a member with these seats sees, or with none a spectator. It is valid until the next call. */
    default VisibleEntities entities(List<Integer> seats) {
        return VisibleEntities.NONE;
    }
}
