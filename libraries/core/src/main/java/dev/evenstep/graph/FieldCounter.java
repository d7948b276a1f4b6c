package dev.evenstep.graph;

import org.jspecify.annotations.Nullable;

/** Counts the fields of a woven object. */
final class FieldCounter implements FieldVisitor {
    private int count;

    static int of(Woven object) {
        var counter = new FieldCounter();
        object.wovenVisit(counter);
        return counter.count;
    }

    private <T extends @Nullable Object> T counted(T value) {
        count++;
        return value;
    }

    @Override
    public boolean bool(String name, boolean value) {
        return counted(value);
    }

    @Override
    public int int32(String name, int value) {
        return counted(value);
    }

    @Override
    public long int64(String name, long value) {
        return counted(value);
    }

    @Override
    public float float32(String name, float value) {
        return counted(value);
    }

    @Override
    public double float64(String name, double value) {
        return counted(value);
    }

    @Override
    public @Nullable Object reference(String name, @Nullable Object value) {
        count++;
        return value;
    }

    @Override
    public @Nullable Object asset(String name, @Nullable Object value) {
        return reference(name, value);
    }
}
