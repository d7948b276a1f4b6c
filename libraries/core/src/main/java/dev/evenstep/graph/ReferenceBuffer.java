package dev.evenstep.graph;

import java.util.Arrays;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A growing array of references, which can be given to a collection's or a map's {@code forEach} without allocating. */
final class ReferenceBuffer implements Consumer<@Nullable Object>, BiConsumer<@Nullable Object, @Nullable Object> {
    private @Nullable Object[] array = new Object[16];
    private int size;
    /** Beyond this it has only nulls. */
    private int used;

    @Override
    public void accept(@Nullable Object element) {
        if (size == array.length) {
            array = Arrays.copyOf(array, 2 * size);
        }
        array[size++] = element;
    }

    @Override
    public void accept(@Nullable Object key, @Nullable Object value) {
        accept(key);
        accept(value);
    }

    void addAll(@Nullable Object[] elements) {
        if (size + elements.length > array.length) {
            array = Arrays.copyOf(array, size + Math.max(size, elements.length));
        }
        System.arraycopy(elements, 0, array, size, elements.length);
        size += elements.length;
    }

    void copyTo(int from, @Nullable Object[] elements) {
        System.arraycopy(array, from, elements, 0, elements.length);
    }

    @Nullable
    Object get(int index) {
        return array[index];
    }

    int size() {
        return size;
    }

    /** It keeps its old elements alive until they are overwritten, or until {@link #releaseRest}. */
    ReferenceBuffer rewind() {
        used = Math.max(used, size);
        size = 0;
        return this;
    }

    void releaseRest() {
        Arrays.fill(array, size, Math.max(size, used), null);
        used = size;
    }
}
