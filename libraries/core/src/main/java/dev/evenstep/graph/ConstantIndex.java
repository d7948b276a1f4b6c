package dev.evenstep.graph;

import dev.evenstep.protocol.MalformedException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The objects that static fields reach, if only an initializer assigns those: enum constants, singletons and tables. They belong to no game, so they are never
 * saved, and a snapshot only names them. A state that refers to one therefore still does after a load.
 */
final class ConstantIndex {
    /** The object of that index in the walk from that field. */
    record Name(int field, int index) {}

    private final List<List<Object>> byField = new ArrayList<>();
    private final IdentityHashMap<Object, Name> names = new IdentityHashMap<>();

    void addAll(WovenProgram program, @Nullable Object[] staticFields) {
        var fields = new ArrayList<@Nullable Object>(List.of(
                Collections.emptySet(),
                Collections.emptyMap(),
                Comparator.<String>naturalOrder(),
                Collections.reverseOrder()));
        fields.addAll(Arrays.asList(staticFields));
        for (Object value : fields) {
            // The walk stops at the constants of earlier fields.
            List<Object> objects = new GraphWalk(program, GraphWalk.Scope.WITH_HAND_WRITTEN).run(value);
            for (int index = 0; index < objects.size(); index++) {
                names.put(objects.get(index), new Name(byField.size(), index));
                if (objects.get(index) instanceof Woven woven) {
                    woven.wovenMark(Checkpoint.NEVER_SAVED);
                }
            }
            byField.add(objects);
        }
    }

    @Nullable
    Name nameOf(Object object) {
        return names.get(object);
    }

    Object named(Name name) throws MalformedException {
        if (name.field >= byField.size()
                || name.index >= byField.get(name.field).size()) {
            throw new MalformedException("a constant that this program lacks");
        }
        return byField.get(name.field).get(name.index);
    }

    /** The first constant of each enum. */
    @SuppressWarnings("EnumOrdinal")
    Stream<Enum<?>> enums() {
        return byField.stream()
                .flatMap(List::stream)
                .filter(object -> object instanceof Enum<?> constant && constant.ordinal() == 0)
                .map(object -> (Enum<?>) object);
    }
}
