package dev.evenstep.weaver.substitutes;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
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
    private static final int INITIAL_CAPACITY = 11;

    /**
     * The elements, and then nulls. No element comes before its parent, which is at half its index less one. It is an array because dyn4j
     * fills a new queue for each contact, and a list made its whole step several percent slower.
     */
    private @Nullable Object[] heap = new Object[INITIAL_CAPACITY];

    private int size;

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
                        ? ((Comparable<E>) get(index)).compareTo(get(other))
                        : order.compare(get(index), get(other)))
                < 0;
    }

    private E get(int index) {
        return (E) Objects.requireNonNull(heap[index]);
    }

    /** A view, which lasts until the queue changes. */
    private List<E> elements() {
        return (List<E>) Arrays.asList(heap).subList(0, size);
    }

    private void swap(int index, int other) {
        Object element = heap[index];
        heap[index] = heap[other];
        heap[other] = element;
    }

    private void siftUp(int from) {
        for (int at = from; at > 0 && precedes(at, (at - 1) / 2); at = (at - 1) / 2) {
            swap(at, (at - 1) / 2);
        }
    }

    private void siftDown(int from) {
        int at = from;
        for (int left = 2 * at + 1; left < size; left = 2 * at + 1) {
            int child = left + 1 < size && precedes(left + 1, left) ? left + 1 : left;
            if (!precedes(child, at)) {
                return;
            }
            swap(at, child);
            at = child;
        }
    }

    private void insert(E element) {
        if (size == heap.length) {
            heap = Arrays.copyOf(heap, 2 * size + 1);
        }
        heap[size] = Objects.requireNonNull(element);
        siftUp(size++);
    }

    private void deleteAt(int index) {
        heap[index] = heap[--size];
        heap[size] = null;
        if (index < size) {
            siftDown(index);
            siftUp(index);
        }
    }

    private boolean deleteFirst(Predicate<E> matches) {
        for (int index = 0; index < size; index++) {
            if (matches.test(get(index))) {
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
        return size == 0 ? null : get(0);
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
        List<E> kept = new ArrayList<>(elements());
        if (!kept.removeIf(filter)) {
            return false;
        }
        heap = kept.toArray();
        size = heap.length;
        for (int parent = size / 2 - 1; parent >= 0; parent--) {
            siftDown(parent);
        }
        return true;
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
        Arrays.fill(heap, 0, size, null);
        size = 0;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public boolean contains(Object element) {
        return elements().contains(element);
    }

    @Override
    public @Nullable Comparator<? super E> comparator() {
        return order;
    }

    @Override
    public Object[] toArray() {
        return elements().toArray();
    }

    @Override
    public <T> T[] toArray(T[] array) {
        return elements().toArray(array);
    }

    @Override
    public void forEach(Consumer<? super E> action) {
        iterator().forEachRemaining(action);
    }

    /** Like the JDK's, it takes the elements when it runs, and not when it is made. */
    @Override
    public Stream<E> stream() {
        return Stream.of(this).flatMap(queue -> queue.elements().stream());
    }

    @Override
    public Stream<E> parallelStream() {
        return stream();
    }

    /** The superclass's method is final, so the weaver sends each call of it here. */
    public static Spliterator<?> spliterator(Iterable<?> elements) {
        return elements instanceof BinaryHeap<?> queue ? queue.stream().spliterator() : elements.spliterator();
    }

    /** It goes through a copy, since a removal moves other elements. */
    @Override
    public Iterator<E> iterator() {
        Iterator<E> each = new ArrayList<>(elements()).iterator();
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
