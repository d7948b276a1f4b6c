package dev.evenstep.graph;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Fields;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Shows a graph's values to a {@link Fields} by their paths, such as {@code world.units[3].target.hp}, for a report. */
final class GraphDescriber extends GraphWalk {
    private final Fields fields;
    private String prefix = "";

    GraphDescriber(WovenProgram program, Fields fields) {
        super(program, Scope.AUTOMATIC_STATE);
        this.fields = fields;
    }

    @Override
    void onObject(Object object, StateClass type) {
        String path = path();
        prefix = path.isEmpty() ? "" : path + ".";
        PrimitiveArrays.show(fields, path, object);
        if (type.kind() == StateClass.Kind.HAND_WRITTEN) {
            HandWrittenObjects.visit(fields, path, object);
        }
    }

    @Override
    void onReference(@Nullable Object reference) {
        Object value = reference instanceof Optional<?> optional ? optional.orElse(null) : reference;
        int known = objectCount();
        int number = discover(value);
        String path = pathOfReference();
        if (value == null || program.isOutside(value)) {
            fields.string(path, "null");
        } else if (number >= known && value.getClass().isArray()) {
            return; // Its elements have this path.
        } else if (number >= known) {
            String name = value.getClass().getName();
            boolean isContainer = program.classOf(value).kind() == StateClass.Kind.CONTAINER;
            fields.string(
                    path,
                    isContainer
                            ? "a container"
                            : "a " + name.substring(name.lastIndexOf('.') + 1).replaceFirst("\\$\\$Lambda.*", ""));
        } else if (number >= 0) {
            fields.string(path, number == 0 ? "the game" : "the same as " + path(number));
        } else if (value instanceof Enum<?> || program.classOf(value).kind() == StateClass.Kind.VALUE) {
            fields.string(path, value.toString());
        } else {
            ConstantIndex.Name name = requireNonNull(program.constants().nameOf(value));
            fields.string(path, "constant " + name.field() + "." + name.index());
        }
    }

    @Override
    public boolean bool(String name, boolean value) {
        fields.bool(prefix + name, value);
        return value;
    }

    @Override
    public int int32(String name, int value) {
        if (value != 0 || !name.equals(IDENTITY_HASH)) {
            fields.int32(prefix + name, value);
        }
        return value;
    }

    @Override
    public long int64(String name, long value) {
        fields.int64(prefix + name, value);
        return value;
    }

    @Override
    public float float32(String name, float value) {
        fields.float32(prefix + name, value);
        return value;
    }

    @Override
    public double float64(String name, double value) {
        fields.float64(prefix + name, value);
        return value;
    }
}
