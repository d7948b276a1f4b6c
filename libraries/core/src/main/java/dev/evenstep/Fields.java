package dev.evenstep;

import java.util.List;
import java.util.function.Supplier;

/**
 * Visits a {@link State}. Each method returns the value that the field must have afterwards, and arrays and lists are
 * changed in place. An array keeps its length for the whole match; use {@link #list} for what grows and shrinks.
 */
public interface Fields {
    /** Visits a {@code boolean}. */
    boolean bool(String name, boolean value);

    /** Visits an {@code int}, or anything narrower. */
    int int32(String name, int value);

    /** Visits a {@code long}. */
    long int64(String name, long value);

    /** Visits a {@code float}. All NaNs count as one. */
    float float32(String name, float value);

    /** Visits a {@code double}. All NaNs count as one. */
    double float64(String name, double value);

    /** Visits a string, which must not be null. */
    String string(String name, String value);

    /** Visits an enum field; {@code values} is the enum's {@code values()}. */
    <E extends Enum<E>> E choice(String name, E value, E[] values);

    /** Visits each element. */
    void bools(String name, boolean[] values);

    /** Visits each element. */
    void bytes(String name, byte[] values);

    /** Visits each element. */
    void shorts(String name, short[] values);

    /** Visits each element. */
    void ints(String name, int[] values);

    /** Visits each element. */
    void longs(String name, long[] values);

    /** Visits each element, as {@link #float32} does. */
    void floats(String name, float[] values);

    /** Visits each element, as {@link #float64} does. */
    void doubles(String name, double[] values);

    /** Visits a large run of bytes, at a cost that depends on how much of it was written. */
    default void memory(String name, Memory memory) {
        memory.visit(name, this);
    }

    /** Visits the fields of a nested object, which is loaded in place. */
    void object(String name, State value);

    /** Visits each element, as {@link #object} does. */
    void objects(String name, State[] values);

    /** Visits a mutable list. A restore shortens it, or lengthens it with elements from {@code blank}. */
    <T extends State> void list(String name, List<T> values, Supplier<? extends T> blank);
}
