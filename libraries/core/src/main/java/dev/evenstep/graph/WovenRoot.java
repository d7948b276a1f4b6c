package dev.evenstep.graph;

import dev.evenstep.AutomaticState;
import org.jspecify.annotations.Nullable;

/** What the weaver adds to a game, and to any other {@link AutomaticState}. */
public interface WovenRoot extends Woven {
    WovenProgram wovenProgram();

    @Nullable
    ObjectGraph wovenGraph();

    void wovenGraph(ObjectGraph graph);
}
