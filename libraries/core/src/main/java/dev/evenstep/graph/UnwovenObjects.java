package dev.evenstep.graph;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The part of a {@link Checkpoint} that holds the contents of arrays and of the JDK's containers. */
final class UnwovenObjects {
    /** The elements of all the arrays of one primitive type, end to end. */
    private static final class PrimitiveStore {
        private Object elements;
        private int size;

        PrimitiveStore(Class<?> type) {
            elements = Array.newInstance(type, 0);
        }

        void append(Object array, int length) {
            if (size + length > Array.getLength(elements)) {
                Object larger =
                        Array.newInstance(elements.getClass().getComponentType(), size + Math.max(size / 2, length));
                System.arraycopy(elements, 0, larger, 0, size);
                elements = larger;
            }
            System.arraycopy(array, 0, elements, size, length);
            size += length;
        }
    }

    private final Checkpoint checkpoint;
    private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    private final List<PrimitiveStore> stores = new ArrayList<>();
    private final ReferenceBuffer contents = new ReferenceBuffer();
    private final ReferenceBuffer current = new ReferenceBuffer();

    // For each object: its JdkContainer, or null for an array; and where its contents begin and end, here or in its
    // store.
    private final ReferenceBuffer objects = new ReferenceBuffer();
    private final ReferenceBuffer containers = new ReferenceBuffer();
    private int[] ranges = new int[16];
    private int saved;

    UnwovenObjects(Checkpoint checkpoint) {
        this.checkpoint = checkpoint;
    }

    void clear() {
        seen.clear();
        objects.rewind();
        containers.rewind();
        contents.rewind();
        saved = 0;
        for (int i = 0; i < stores.size(); i++) {
            stores.get(i).size = 0;
        }
    }

    /** Whether this save meets it for the first time. */
    boolean isNew(Object object) {
        return seen.add(object);
    }

    void enqueue(Object object, @Nullable JdkContainer container) {
        objects.accept(object);
        containers.accept(container);
    }

    /** Returns whether there were any. */
    boolean saveEnqueued() {
        int before = saved;
        for (; saved < objects.size(); saved++) {
            if (2 * saved == ranges.length) {
                ranges = Arrays.copyOf(ranges, 2 * ranges.length);
            }
            save(requireNonNull(objects.get(saved)), (JdkContainer) containers.get(saved));
        }
        return saved > before;
    }

    private void save(Object object, @Nullable JdkContainer container) {
        int from = contents.size();
        if (container != null) {
            container.read(object, contents);
        } else if (object instanceof Object[] array) {
            contents.addAll(array);
        } else {
            PrimitiveStore store = storeFor(object);
            ranges[2 * saved] = store.size;
            store.append(object, Array.getLength(object));
            return;
        }
        ranges[2 * saved] = from;
        ranges[2 * saved + 1] = contents.size();
        for (int i = from; i < contents.size(); i++) {
            checkpoint.enqueue(contents.get(i));
        }
    }

    private PrimitiveStore storeFor(Object array) {
        for (int i = 0; i < stores.size(); i++) {
            if (stores.get(i).elements.getClass() == array.getClass()) {
                return stores.get(i);
            }
        }
        stores.add(new PrimitiveStore(array.getClass().getComponentType()));
        return stores.get(stores.size() - 1);
    }

    void releaseRest() {
        objects.releaseRest();
        contents.releaseRest();
    }

    /** Restores all but the sets and maps. */
    void restoreByPosition() {
        for (int i = 0; i < saved; i++) {
            Object object = requireNonNull(objects.get(i));
            if (containers.get(i) instanceof JdkContainer container) {
                if (!container.isKeyed()) {
                    restore(i, container);
                }
            } else if (object instanceof Object[] array) {
                contents.copyTo(ranges[2 * i], array);
            } else {
                System.arraycopy(storeFor(object).elements, ranges[2 * i], object, 0, Array.getLength(object));
            }
        }
    }

    /** The deepest come first, since a key's hash may depend on a set inside it. */
    void restoreByKey() {
        for (int i = saved - 1; i >= 0; i--) {
            if (containers.get(i) instanceof JdkContainer container && container.isKeyed()) {
                restore(i, container);
            }
        }
        current.rewind().releaseRest();
    }

    private void restore(int index, JdkContainer container) {
        Object object = requireNonNull(objects.get(index));
        int from = ranges[2 * index];
        int to = ranges[2 * index + 1];
        // A key may have been taken out, changed, and put back in the same order under another hash.
        if (!isUnchanged(object, container, from, to)
                || (container.isHashed()
                        && (object instanceof Woven || !container.findsAll(object, contents, from, to)))) {
            container.fill(object, contents, from, to);
        }
    }

    private boolean isUnchanged(Object object, JdkContainer container, int from, int to) {
        container.read(object, current.rewind());
        boolean same = current.size() == to - from;
        for (int i = 0; same && i < current.size(); i++) {
            same = current.get(i) == contents.get(from + i);
        }
        return same;
    }

    long bytes() {
        return 4L * contents.size()
                + stores.stream().mapToLong(store -> 4L * store.size).sum();
    }
}
