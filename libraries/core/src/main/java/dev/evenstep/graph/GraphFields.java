package dev.evenstep.graph;

import dev.evenstep.Fields;

/** A {@link Fields} that saves or loads a whole graph at once. Any other is shown the graph's values one by one, and cannot change them. */
public interface GraphFields extends Fields {
    void graph(ObjectGraph graph);
}
