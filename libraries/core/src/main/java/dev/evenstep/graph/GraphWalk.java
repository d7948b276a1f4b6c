package dev.evenstep.graph;

import dev.evenstep.graph.StateClass.Kind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The canonical walk: breadth first, by the order of each object's fields and elements. Two equal graphs give the same order on any
 * machine. It does not recurse, so a graph may be of any depth. By itself it only lists the objects, and a subclass records them.
 */
class GraphWalk implements FieldVisitor {
    private static final int MAX_PATH_STEPS = 24;

    /** Which objects it looks into: those of the automatic state, also those with a {@code fields} of their own, or also constants. */
    enum Scope {
        AUTOMATIC_STATE,
        WITH_HAND_WRITTEN,
        WITH_CONSTANTS
    }

    /** How an object was first reached: from the one of that number, by a field's name or else by an index. */
    private record Step(int holder, @Nullable String field, int index) {}

    protected final WovenProgram program;
    private final Scope scope;
    private final List<Object> objects;
    private final List<Step> steps;
    private final IdentityHashMap<Object, Integer> numbers;
    private final ReferenceBuffer contents = new ReferenceBuffer();

    // Where it is.
    private int holder = -1;
    private @Nullable String field;
    private int index;

    GraphWalk(WovenProgram program, Scope scope) {
        this(program, scope, 16);
    }

    GraphWalk(WovenProgram program, Scope scope, int expectedObjects) {
        this.program = program;
        this.scope = scope;
        objects = new ArrayList<>(expectedObjects);
        steps = new ArrayList<>(expectedObjects);
        numbers = new IdentityHashMap<>(expectedObjects);
    }

    /** Returns the objects, without values, constants and what is outside the game. */
    final List<Object> run(@Nullable Object root) {
        discover(root);
        for (holder = 0; holder < objects.size(); holder++) {
            Object object = objects.get(holder);
            StateClass type = program.classOf(object);
            JdkContainer container = type.container();
            field = null;
            onObject(object, type);
            if (object instanceof Woven woven && (type.kind() == Kind.WOVEN || scope != Scope.AUTOMATIC_STATE)) {
                woven.wovenVisit(this);
            }
            contents.rewind();
            if (object instanceof Object[] array) {
                contents.addAll(array);
            } else if (container != null && type.kind() != Kind.HAND_WRITTEN) {
                container.read(object, contents);
                onSize(contents.size());
            }
            field = null;
            for (index = 0; index < contents.size(); index++) {
                onReference(contents.get(index));
            }
        }
        return objects;
    }

    /** Comes before its fields and elements. */
    void onObject(Object object, StateClass type) {}

    /** How many references a container has. */
    void onSize(int size) {}

    /** A field or an element. It must {@link #discover} what that refers to. */
    void onReference(@Nullable Object value) {
        discover(value);
    }

    @Override
    public final @Nullable Object reference(String name, @Nullable Object value) {
        field = name;
        onReference(value);
        return value;
    }

    /** A field whose declared type is outside the game. */
    void onAsset(@Nullable Object value) {}

    @Override
    public final @Nullable Object asset(String name, @Nullable Object value) {
        field = name;
        onAsset(value);
        return value;
    }

    /** Returns the number of an object in this walk, or -1 for what is not walked. */
    final int discover(@Nullable Object value) {
        Object object = value;
        while (object instanceof Optional<?> optional) {
            object = optional.orElse(null);
        }
        if (object == null) {
            return -1;
        }
        Integer known = numbers.get(object);
        if (known != null) {
            return known;
        }
        Kind kind = program.classOf(object).kind();
        if (kind == Kind.VALUE || kind == Kind.OUTSIDE || (scope != Scope.WITH_CONSTANTS && isConstant(object))) {
            return -1;
        }
        numbers.put(object, objects.size());
        objects.add(object);
        steps.add(new Step(holder, field, index));
        return objects.size() - 1;
    }

    private boolean isConstant(Object object) {
        return object instanceof Woven woven
                ? woven.wovenMark() == Checkpoint.NEVER_SAVED
                : program.constants().nameOf(object) != null;
    }

    final int objectCount() {
        return objects.size();
    }

    /** Of the object that is being visited, such as {@code world.units[3].target}; empty for the root. */
    final String path() {
        return path(holder);
    }

    /** Of the field or the element that is being visited. */
    final String pathOfReference() {
        return join(path(), new Step(holder, field, index));
    }

    final String path(int number) {
        var chain = new ArrayDeque<Step>();
        int at = number;
        for (; at > 0 && chain.size() < MAX_PATH_STEPS; at = steps.get(at).holder) {
            chain.addFirst(steps.get(at));
        }
        String path = at > 0 ? "(object " + at + ")" : "";
        for (Step step : chain) {
            path = join(path, step);
        }
        return path;
    }

    private String join(String path, Step step) {
        if (step.field != null) {
            return path.isEmpty() ? step.field : path + "." + step.field;
        }
        return path + elementName(objects.get(step.holder), step.index);
    }

    /** The end of the path of a reference that an array, a collection or a map holds. */
    String elementName(Object holder, int index) {
        if (holder instanceof Map<?, ?>) {
            return "[" + index / 2 + (index % 2 == 0 ? "].key" : "].value");
        }
        return "[" + index + "]";
    }

    /** Of the field that is being visited; null for an element. */
    final @Nullable String fieldName() {
        return field;
    }
}
