package dev.evenstep.weaver.substitutes;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.SortedSet;
import java.util.Spliterator;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A {@link PriorityQueue} that breaks ties in one way on every platform, which the JDK's and TeaVM's do not. Its superclass stays empty. */
@SuppressWarnings("unchecked") // A comparator is only ever given this queue's elements.
public class BinaryHeap<E> extends PriorityQueue<E> {
    /** No element comes before its parent, which is at half its index less one. */
    private final List<E> heap = new ArrayList<>();

    private final @Nullable Comparator<? super E> order;

    public BinaryHeap() {
        this(1, null);
    }

    public BinaryHeap(int capacity) {
        this(capacity, null);
    }

    public BinaryHeap(@Nullable Comparator<? super E> order) {
        this(1, order);
    }

    public BinaryHeap(int capacity, @Nullable Comparator<? super E> order) {
        super(Math.min(1, capacity));
        this.order = order;
    }

    public BinaryHeap(Collection<? extends E> elements) {
        this(1, (Comparator<? super E>)
                (elements instanceof PriorityQueue<?> queue
                        ? queue.comparator()
                        : elements instanceof SortedSet<?> set ? set.comparator() : null));
        elements.forEach(this::insert);
    }

    public BinaryHeap(PriorityQueue<? extends E> elements) {
        this((Collection<? extends E>) elements);
    }

    public BinaryHeap(SortedSet<? extends E> elements) {
        this((Collection<? extends E>) elements);
    }

    private boolean precedes(int index, int other) {
        return (order == null
                        ? ((Comparable<E>) heap.get(index)).compareTo(heap.get(other))
                        : order.compare(heap.get(index), heap.get(other)))
                < 0;
    }

    private void siftUp(int from) {
        for (int at = from; at > 0 && precedes(at, (at - 1) / 2); at = (at - 1) / 2) {
            Collections.swap(heap, at, (at - 1) / 2);
        }
    }

    private void siftDown(int from) {
        int at = from;
        for (int left = 2 * at + 1; left < heap.size(); left = 2 * at + 1) {
            int child = left + 1 < heap.size() && precedes(left + 1, left) ? left + 1 : left;
            if (!precedes(child, at)) {
                return;
            }
            Collections.swap(heap, at, child);
            at = child;
        }
    }

    private void insert(E element) {
        heap.add(Objects.requireNonNull(element));
        siftUp(heap.size() - 1);
    }

    private void deleteAt(int index) {
        E last = heap.remove(heap.size() - 1);
        if (index < heap.size()) {
            heap.set(index, last);
            siftDown(index);
            siftUp(index);
        }
    }

    private boolean deleteFirst(Predicate<E> matches) {
        for (int index = 0; index < heap.size(); index++) {
            if (matches.test(heap.get(index))) {
                deleteAt(index);
                return true;
            }
        }
        return false;
    }

    @Override
    public boolean offer(E element) {
        insert(element);
        return true;
    }

    @Override
    public @Nullable E peek() {
        return heap.isEmpty() ? null : heap.get(0);
    }

    @Override
    public @Nullable E poll() {
        E first = peek();
        if (first != null) {
            deleteAt(0);
        }
        return first;
    }

    @Override
    public boolean remove(Object element) {
        return deleteFirst(each -> each.equals(element));
    }

    @Override
    public boolean removeIf(Predicate<? super E> filter) {
        boolean removed = heap.removeIf(filter);
        for (int parent = heap.size() / 2 - 1; removed && parent >= 0; parent--) {
            siftDown(parent);
        }
        return removed;
    }

    @Override
    public boolean removeAll(Collection<?> others) {
        return removeIf(others::contains);
    }

    @Override
    public boolean retainAll(Collection<?> others) {
        return removeIf(element -> !others.contains(element));
    }

    @Override
    public void clear() {
        heap.clear();
    }

    @Override
    public int size() {
        return heap.size();
    }

    @Override
    public boolean contains(Object element) {
        return heap.contains(element);
    }

    @Override
    public @Nullable Comparator<? super E> comparator() {
        return order;
    }

    @Override
    public Object[] toArray() {
        return heap.toArray();
    }

    @Override
    public <T> T[] toArray(T[] array) {
        return heap.toArray(array);
    }

    @Override
    public void forEach(Consumer<? super E> action) {
        heap.forEach(action);
    }

    @Override
    public Stream<E> stream() {
        return heap.stream();
    }

    @Override
    public Stream<E> parallelStream() {
        return heap.stream();
    }

    /** The superclass's method is final, so the weaver sends each call of it here. */
    public static Spliterator<?> spliterator(Iterable<?> elements) {
        return (elements instanceof BinaryHeap<?> queue ? queue.heap : elements).spliterator();
    }

    /** It goes through a copy, since a removal moves other elements. */
    @Override
    public Iterator<E> iterator() {
        Iterator<E> each = new ArrayList<>(heap).iterator();
        return new Iterator<>() {
            private @Nullable E latest;

            @Override
            public boolean hasNext() {
                return each.hasNext();
            }

            @Override
            public E next() {
                latest = each.next();
                return latest;
            }

            @Override
            public void remove() {
                each.remove();
                deleteFirst(element -> element == latest);
            }
        };
    }
}
