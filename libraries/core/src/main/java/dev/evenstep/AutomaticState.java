package dev.evenstep;

import dev.evenstep.graph.ObjectGraph;

/**
 * A state that needs no {@code fields}: it is all that the object reaches, less {@code transient} fields and what is outside the game,
 * such as textures. The build must run the weaver. Every {@link Game} is one. Implement it in another class to give that to
 * {@link Fields#object} from a hand-written {@code fields}.
 */
public interface AutomaticState extends State {
    /** Shows all that this object reaches. Override it to control the bytes yourself. */
    @Override
    default void fields(Fields f) {
        ObjectGraph.of(this).fields(f);
    }
}
