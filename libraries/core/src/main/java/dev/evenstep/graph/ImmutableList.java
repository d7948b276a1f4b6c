package dev.evenstep.graph;

import java.util.AbstractList;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/** What a load makes in place of one of the JDK's immutable lists, which could not be part of a cycle. */
final class ImmutableList extends AbstractList<@Nullable Object> implements RandomAccess {
    private @Nullable Object[] elements = {};

    void load(ReferenceBuffer contents, int from, int to) {
        elements = new Object[to - from];
        contents.copyTo(from, elements);
    }

    @Override
    public @Nullable Object get(int index) {
        return elements[index];
    }

    @Override
    public int size() {
        return elements.length;
    }
}
