package dev.evenstep.graph;

import dev.evenstep.Fields;
import dev.evenstep.Memory;
import dev.evenstep.State;
import java.util.ArrayList;
import java.util.List;

/** The objects of a graph that save themselves: each {@link Memory}, and each {@link State} with a {@code fields} of its own. */
final class HandWrittenObjects implements State {
    private final List<Object> objects = new ArrayList<>();

    void add(Object object) {
        objects.add(object);
    }

    void clear() {
        objects.clear();
    }

    @Override
    public void fields(Fields f) {
        for (int i = 0; i < objects.size(); i++) {
            visit(f, "object", objects.get(i));
        }
    }

    static void visit(Fields f, String name, Object object) {
        if (object instanceof Memory memory) {
            f.memory(name, memory);
        } else {
            f.object(name, (State) object);
        }
    }
}
