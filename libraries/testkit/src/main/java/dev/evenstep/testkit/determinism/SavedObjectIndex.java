package dev.evenstep.testkit.determinism;

import dev.evenstep.Memory;
import dev.evenstep.State;
import dev.evenstep.graph.ObjectGraph;
import dev.evenstep.state.StateCodec;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Saves or loads a state once, and notes its objects and arrays by name, to tell which of them a restore fails on. */
class SavedObjectIndex extends StateCodec {
    private static final String OPTIONAL = "To show what comes and goes, use a list, or visit a bool first and make or"
            + " drop the object by what that returns.";

    /** An object or an array; an object's length is -1. */
    record Part(String path, Class<?> type, int length) {}

    final List<Part> parts = new ArrayList<>();
    private String prefix = "";

    /** Whether any of its state is an {@link ObjectGraph}. */
    static boolean isAutomatic(State game) {
        return !graphs(game).isEmpty();
    }

    static List<ObjectGraph> graphs(State game) {
        var found = new ArrayList<ObjectGraph>();
        new SavedObjectIndex() {
            @Override
            public void graph(ObjectGraph graph) {
                found.add(graph);
            }
        }.save(game, ByteBuffer.allocate(0));
        return found;
    }

    /** The memories that a game shows, by name, in the order of the visit. */
    static List<Map.Entry<String, Memory>> memories(State game) {
        var memories = new ArrayList<Map.Entry<String, Memory>>();
        new SavedObjectIndex() {
            @Override
            public void memory(String name, Memory memory) {
                memories.add(Map.entry(path(name), present(name, memory, "Make it in the constructor.")));
            }
        }.save(game, ByteBuffer.allocate(0));
        return memories;
    }

    /** The first way in which what it has loaded so far is not what was {@code saved}. */
    Optional<FieldsMisuseException> misfit(List<Part> saved, boolean finished) {
        for (int i = 0; i < (finished ? Math.max(parts.size(), saved.size()) : parts.size()); i++) {
            if (i == parts.size()
                    || (i < saved.size() && !has(parts, saved.get(i), i) && has(saved, parts.get(i), i))) {
                return Optional.of(new FieldsMisuseException(
                        saved.get(i).path(), "is saved, but a restore does not visit it", OPTIONAL));
            } else if (!has(saved, parts.get(i), i)) {
                return Optional.of(new FieldsMisuseException(
                        parts.get(i).path(), "is visited by a restore, but was not saved", OPTIONAL));
            } else if (!parts.get(i).equals(saved.get(i))) {
                return Optional.of(misfit(saved.get(i), parts.get(i)));
            }
        }
        return Optional.empty();
    }

    private static boolean has(List<Part> parts, Part part, int from) {
        return (from < parts.size() && parts.get(from).path().equals(part.path()))
                || parts.stream().skip(from).anyMatch(each -> each.path().equals(part.path()));
    }

    private static FieldsMisuseException misfit(Part saved, Part loaded) {
        if (!saved.path().equals(loaded.path())) {
            return new FieldsMisuseException(saved.path(), "is restored out of turn", "Visit the fields in one order.");
        } else if (saved.length() != loaded.length()) {
            return new FieldsMisuseException(
                    saved.path(),
                    "is saved with length " + saved.length() + " and restored into length " + loaded.length(),
                    "An array must keep its length: give it its largest from the start, or use a list.");
        }
        return new FieldsMisuseException(
                saved.path(),
                "is saved from class " + name(saved) + " and restored into class " + name(loaded),
                "A restore keeps no classes: use one class with a field for its kind, or a list for each class.");
    }

    private static String name(Part part) {
        return DeterminismFault.shorten(part.type().getName().replace('.', '/'));
    }

    final String path(String name) {
        return prefix + name;
    }

    final <T> T present(String name, @Nullable T value, String advice) {
        if (value == null) {
            throw new FieldsMisuseException(path(name), "is null", advice);
        }
        return value;
    }

    private void array(String name, Object array) {
        present(name, array, "Make it in the constructor.");
        parts.add(new Part(path(name), array.getClass(), Array.getLength(array)));
    }

    @Override
    public String string(String name, String value) {
        return super.string(name, present(name, value, "Use an empty string for none."));
    }

    @Override
    public <E extends Enum<E>> E choice(String name, E value, E[] values) {
        return super.choice(name, isLoading() ? value : present(name, value, "Add a constant for none."), values);
    }

    @Override
    public void bools(String name, boolean[] values) {
        array(name, values);
        super.bools(name, values);
    }

    @Override
    public void bytes(String name, byte[] values) {
        array(name, values);
        super.bytes(name, values);
    }

    @Override
    public void shorts(String name, short[] values) {
        array(name, values);
        super.shorts(name, values);
    }

    @Override
    public void ints(String name, int[] values) {
        array(name, values);
        super.ints(name, values);
    }

    @Override
    public void longs(String name, long[] values) {
        array(name, values);
        super.longs(name, values);
    }

    @Override
    public void floats(String name, float[] values) {
        array(name, values);
        super.floats(name, values);
    }

    @Override
    public void doubles(String name, double[] values) {
        array(name, values);
        super.doubles(name, values);
    }

    @Override
    public void object(String name, State value) {
        parts.add(new Part(path(name), present(name, value, OPTIONAL).getClass(), -1));
        String outer = prefix;
        prefix += name + ".";
        value.fields(this);
        prefix = outer;
    }

    /** Its objects are made by the load, so they cannot fail to fit. */
    @Override
    public void graph(ObjectGraph graph) {
        int before = parts.size();
        super.graph(graph);
        parts.subList(before, parts.size()).clear();
    }

    @Override
    public void objects(String name, State[] values) {
        array(name, values);
        for (int i = 0; i < values.length; i++) {
            object(name + "[" + i + "]", values[i]);
        }
    }

    @Override
    public <T extends State> void list(String name, List<T> values, Supplier<? extends T> blank) {
        present(name, values, "Start with an empty ArrayList.");
        // The codec sizes a list of stand-ins, each of which visits its element by name.
        var standIns = new ArrayList<State>();
        Supplier<State> next = () -> {
            int index = standIns.size();
            return f -> {
                if (index == values.size()) {
                    T element = blank.get();
                    resize(name, () -> values.add(element));
                }
                object(name + "[" + index + "]", values.get(index));
            };
        };
        values.forEach(any -> standIns.add(next.get()));
        super.list(name, standIns, next);
        while (values.size() > standIns.size()) {
            resize(name, () -> values.remove(values.size() - 1));
        }
    }

    private void resize(String name, Runnable change) {
        try {
            change.run();
        } catch (UnsupportedOperationException e) {
            throw new FieldsMisuseException(
                    path(name),
                    "is a list that a restore cannot lengthen or shorten",
                    "Use an ArrayList, and not what List.of, Arrays.asList or Stream.toList gives.");
        }
    }
}
