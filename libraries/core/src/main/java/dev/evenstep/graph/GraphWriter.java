package dev.evenstep.graph;

import static java.util.Objects.requireNonNull;

import dev.evenstep.State;
import dev.evenstep.graph.StateClass.Kind;
import dev.evenstep.protocol.ByteWriter;
import java.lang.reflect.Array;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Writes a graph in the {@link GraphFormat}. It refuses, by its path, anything that a reader could not bring back. */
final class GraphWriter extends GraphWalk {
    private final ObjectGraph graph;
    private final ByteWriter headers = new ByteWriter();
    private final ByteWriter bodies = new ByteWriter();
    private final HandWrittenObjects handWritten = new HandWrittenObjects();

    private final boolean namesAssets;
    private final AssetNames assets;

    /** Unless it {@code namesAssets} it writes null for each, so that a member which has loaded none gets the same bytes. */
    GraphWriter(ObjectGraph graph, boolean namesAssets, int expectedObjects) {
        super(graph.program(), Scope.AUTOMATIC_STATE, expectedObjects);
        this.graph = graph;
        this.namesAssets = namesAssets;
        assets = graph.currentAssets();
    }

    /** Returns the number of objects. */
    int write(ByteWriter out) {
        int count = run(graph.root()).size();
        out.varint(count).raw(headers.array(), headers.size()).raw(bodies.array(), bodies.size());
        return count;
    }

    State handWritten() {
        return handWritten;
    }

    @Override
    void onObject(Object object, StateClass type) {
        int initial = graph.initialNumber(object);
        requireSavable(object, type, initial != ObjectGraph.NOT_INITIAL);
        headers.varint(initial + 1L);
        if (type.kind() == Kind.HAND_WRITTEN) {
            handWritten.add(object);
        }
        if (type.kind() == Kind.OPAQUE || type.number() == StateClass.NO_NUMBER || object instanceof WovenByHand) {
            headers.varint(GraphFormat.OPAQUE);
        } else if (type.kind() == Kind.ARRAY) {
            int dimensions = object.getClass().getName().lastIndexOf('[') + 1;
            headers.varint(GraphFormat.ARRAY + dimensions - 1L)
                    .varint(type.number())
                    .varint(Array.getLength(object));
            PrimitiveArrays.write(bodies, object);
        } else if (type.kind() == Kind.CONTAINER) {
            headers.varint(GraphFormat.CONTAINER).varint(type.number());
            write(headers, requireNonNull(type.container()).argument(object, program.constants()));
        } else {
            headers.varint(GraphFormat.OBJECT).varint(type.number());
        }
    }

    private void requireSavable(Object object, StateClass type, boolean isInitial) {
        if (type.kind() == Kind.UNSUPPORTED || (type.kind() == Kind.ARRAY && type.number() == StateClass.NO_NUMBER)) {
            throw unsavable(
                    object,
                    object.getClass().getName().startsWith("java.")
                            ? "cannot be saved. Use another class"
                            : "is not woven, as it extends an outside class or no step or factory makes one. Change that");
        } else if (!isInitial && (type.kind() == Kind.OPAQUE || object instanceof WovenByHand)) {
            throw unsavable(object, "a late joiner cannot make. Make it in the factory");
        } else if (!isInitial && type.kind() == Kind.HAND_WRITTEN && !program.canMake(type)) {
            throw unsavable(object, "a load cannot make. Give it a constructor without arguments");
        }
    }

    private IllegalStateException unsavable(Object object, String why) {
        return new IllegalStateException(
                "'" + path() + "' is a " + object.getClass().getName() + ", which " + why + ", or mark it transient.");
    }

    @Override
    void onSize(int size) {
        bodies.varint(size);
    }

    @Override
    void onReference(@Nullable Object value) {
        write(bodies, value);
    }

    private void write(ByteWriter out, @Nullable Object reference) {
        Object value = reference;
        while (value instanceof Optional<?> optional) {
            out.varint(GraphFormat.OPTIONAL);
            value = optional.orElse(null);
        }
        int number = discover(value);
        if (number >= 0) {
            out.varint((long) GraphFormat.FIRST_OBJECT + number);
        } else if (value == null || program.isOutside(value)) {
            writeAsset(out, value);
        } else if (value instanceof Class<?> type) {
            if (program.numberOf(type) == StateClass.NO_NUMBER) {
                throw new IllegalStateException(
                        "The state at '" + pathOfReference() + "' is " + type + ", which the game's code never names.");
            }
            out.varint(GraphFormat.CLASS).varint(program.numberOf(type));
        } else if (program.classOf(value).kind() == Kind.VALUE) {
            ValueCodec.write(out.varint(GraphFormat.VALUE), value);
        } else {
            ConstantIndex.Name name = requireNonNull(program.constants().nameOf(value));
            out.varint(GraphFormat.CONSTANT).varint(name.field()).varint(name.index());
        }
    }

    @Override
    void onAsset(@Nullable Object value) {
        writeAsset(bodies, value);
    }

    private void writeAsset(ByteWriter out, @Nullable Object asset) {
        Long name = namesAssets && asset != null ? assets.nameOf(asset) : null;
        if (name == null) {
            out.varint(GraphFormat.NULL);
        } else {
            out.varint(GraphFormat.ASSET).i64(name);
        }
    }

    @Override
    public boolean bool(String name, boolean value) {
        bodies.bool(value);
        return value;
    }

    @Override
    public int int32(String name, int value) {
        bodies.signed(value);
        return value;
    }

    @Override
    public long int64(String name, long value) {
        bodies.signed(value);
        return value;
    }

    @Override
    public float float32(String name, float value) {
        bodies.i32(Float.floatToIntBits(value));
        return value;
    }

    @Override
    public double float64(String name, double value) {
        bodies.i64(Double.doubleToLongBits(value));
        return value;
    }
}
