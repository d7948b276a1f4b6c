package dev.evenstep.graph;

import org.jspecify.annotations.Nullable;

/** Is shown the fields of a {@link Woven} object. Each method returns what the field is to hold, which by default is what it held. */
public interface FieldVisitor {
    /** The name under which {@link Woven#wovenHash} is shown. */
    String IDENTITY_HASH = "identityHash()";

    default boolean bool(String name, boolean value) {
        return value;
    }

    /** Also for a byte, a short or a char. */
    default int int32(String name, int value) {
        return value;
    }

    default long int64(String name, long value) {
        return value;
    }

    default float float32(String name, float value) {
        return value;
    }

    default double float64(String name, double value) {
        return value;
    }

    @Nullable
    Object reference(String name, @Nullable Object value);

    /** For a field whose declared type is outside the game, as a texture is. */
    default @Nullable Object asset(String name, @Nullable Object value) {
        return value;
    }
}
