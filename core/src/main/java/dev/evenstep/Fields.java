package dev.evenstep;

import java.util.List;
import java.util.function.Supplier;

/**
 * Visits a {@link State}. Each method returns the value that the field must have afterwards, and arrays and lists are
 * changed in place. An array keeps its length for the whole match; use {@link #list} for what grows and shrinks.
 */
public interface Fields {
    boolean bool(String name, boolean value);

    int int32(String name, int value);

    long int64(String name, long value);

    float float32(String name, float value);

    double float64(String name, double value);

    String string(String name, String value);

    /** Visits an enum field; {@code values} is the enum's {@code values()}. */
    <E extends Enum<E>> E choice(String name, E value, E[] values);

    void bools(String name, boolean[] values);

    void bytes(String name, byte[] values);

    void shorts(String name, short[] values);

    void ints(String name, int[] values);

    void longs(String name, long[] values);

    void floats(String name, float[] values);

    void doubles(String name, double[] values);

    /** Visits a large run of bytes, at a cost that depends on how much of it was written. */
    default void memory(String name, Memory memory) {
        memory.visit(name, this);
    }

    void object(String name, State value);

    void objects(String name, State[] values);

    /** Visits a mutable list. A restore shortens it, or lengthens it with elements from {@code blank}. */
    <T extends State> void list(String name, List<T> values, Supplier<? extends T> blank);
}
