package dev.evenstep.graph;

import java.util.Arrays;
import java.util.Collection;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A growing array of references, which takes the contents of a collection or a map without allocating. */
final class ReferenceBuffer implements Consumer<@Nullable Object>, BiConsumer<@Nullable Object, @Nullable Object> {
    private @Nullable Object[] array = new Object[16];
    private int size;
    private @Nullable Object[] elementsOfOne = {};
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
        add(elements, elements.length);
    }

    /** The JDK's collections fill an array with no iterator, but for its tree and enum sets. */
    void addAll(Collection<?> collection) {
        elementsOfOne = collection.toArray(
                elementsOfOne.length < collection.size() ? new Object[2 * collection.size()] : elementsOfOne);
        add(elementsOfOne, collection.size());
        Arrays.fill(elementsOfOne, 0, collection.size(), null);
    }

    private void add(@Nullable Object[] elements, int count) {
        if (size + count > array.length) {
            array = Arrays.copyOf(array, size + Math.max(size, count));
        }
        System.arraycopy(elements, 0, array, size, count);
        size += count;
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
