package dev.evenstep.testkit.determinism;

import dev.evenstep.Game;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Consumer;

/** Finds a constant that a game changes through a field of its state, as by {@code position = Vector2.Zero}. No save or hash sees that. */
final class ConstantWatch {
    private final IdentityHashMap<Object, List<Object>> latestValues = new IdentityHashMap<>();
    private final Consumer<DeterminismFault> faults;

    ConstantWatch(Consumer<DeterminismFault> faults) {
        this.faults = faults;
    }

    /** Compares each constant that the state refers to with what it was at the last look. */
    void look(Game game, String when) {
        SavedObjectIndex.graphs(game)
                .forEach(graph -> graph.forEachConstant((path, constant) -> {
                    List<Object> values = valuesOf(constant);
                    List<Object> before = latestValues.put(constant, values);
                    if (before != null && !before.equals(values)) {
                        faults.accept(new DeterminismFault(
                                DeterminismFault.Kind.MUTABLE_STATIC,
                                path.replaceAll("\\[\\d+]", ""),
                                path + " is a " + constant.getClass().getSimpleName()
                                        + " that a static final field holds too, and it has changed " + when
                                        + ". No rollback restores it, so give the game a copy.",
                                List.of()));
                    }
                }));
    }

    /** Its own numbers and its size, and not what it refers to. */
    private static List<Object> valuesOf(Object constant) {
        var values = new ArrayList<Object>();
        for (Field field : ReachableFieldsCopy.fields(constant.getClass())) {
            if (field.getType().isPrimitive() && !Modifier.isTransient(field.getModifiers())) {
                values.add(ReachableFieldsCopy.read(field, constant));
            }
        }
        if (constant.getClass().isArray()
                && constant.getClass().getComponentType().isPrimitive()) {
            values.add(Arrays.deepHashCode(new Object[] {constant}));
        } else if (constant instanceof Collection<?> collection) {
            values.add(collection.size());
        }
        return values;
    }
}
