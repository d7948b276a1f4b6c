package dev.evenstep.weaver.substitutes;

import java.util.AbstractList;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.RandomAccess;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The JDK's views of an array or a collection, with the field for that in plain sight. */
public final class CollectionViews {
    private CollectionViews() {}

    public static final class OfArray<T> extends AbstractList<T> implements RandomAccess {
        private final T[] array;

        OfArray(T[] array) {
            this.array = array;
        }

        @Override
        public T get(int index) {
            return array[index];
        }

        @Override
        public T set(int index, T element) {
            T before = array[index];
            array[index] = element;
            return before;
        }

        @Override
        public int size() {
            return array.length;
        }
    }

    public static final class UnmodifiableList<T> extends AbstractList<T> {
        private final List<? extends T> list;

        UnmodifiableList(List<? extends T> list) {
            this.list = list;
        }

        @Override
        public T get(int index) {
            return list.get(index);
        }

        @Override
        public int size() {
            return list.size();
        }

        @Override
        public Iterator<T> iterator() {
            return Collections.<T>unmodifiableList(list).iterator();
        }
    }

    public static final class UnmodifiableSet<T> extends AbstractSet<T> {
        private final Collection<? extends T> elements;

        UnmodifiableSet(Collection<? extends T> elements) {
            this.elements = elements;
        }

        @Override
        public boolean contains(Object element) {
            return elements.contains(element);
        }

        @Override
        public int size() {
            return elements.size();
        }

        @Override
        public Iterator<T> iterator() {
            return Collections.<T>unmodifiableCollection(elements).iterator();
        }
    }

    public static final class UnmodifiableMap<K, V> extends AbstractMap<K, V> {
        private final Map<? extends K, ? extends V> map;

        UnmodifiableMap(Map<? extends K, ? extends V> map) {
            this.map = map;
        }

        @Override
        public @Nullable V get(Object key) {
            return map.get(key);
        }

        @Override
        public boolean containsKey(Object key) {
            return map.containsKey(key);
        }

        @Override
        public Set<Map.Entry<K, V>> entrySet() {
            return Collections.<K, V>unmodifiableMap(map).entrySet();
        }
    }

    public static final class SetFromMap<T> extends AbstractSet<T> {
        private final Map<T, Boolean> map;

        SetFromMap(Map<T, Boolean> map) {
            this.map = map;
        }

        @Override
        public boolean add(T element) {
            return map.put(element, true) == null;
        }

        @Override
        public boolean remove(Object element) {
            return map.remove(element) != null;
        }

        @Override
        public boolean contains(Object element) {
            return map.containsKey(element);
        }

        @Override
        public int size() {
            return map.size();
        }

        @Override
        public Iterator<T> iterator() {
            return map.keySet().iterator();
        }
    }
}
