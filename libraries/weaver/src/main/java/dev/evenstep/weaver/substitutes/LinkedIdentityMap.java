package dev.evenstep.weaver.substitutes;

import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An {@link IdentityHashMap} that iterates in the order of insertion. Its superclass stays empty. */
@SuppressWarnings("IdentityHashMapUsage") // It must be a subclass, to fit the game's fields.
public class LinkedIdentityMap<K, V> extends IdentityHashMap<K, V> {
    private static final class Key {
        final Object target;

        Key(Object target) {
            this.target = target;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Key key && key.target == target;
        }

        @Override
        public int hashCode() {
            return System.identityHashCode(target);
        }
    }

    private final Map<Key, V> entries = new LinkedHashMap<>();

    public LinkedIdentityMap() {
        super(0);
    }

    public LinkedIdentityMap(int expectedSize) {
        this();
    }

    public LinkedIdentityMap(Map<? extends K, ? extends V> map) {
        this();
        map.forEach((key, value) -> entries.put(new Key(key), value));
    }

    @SuppressWarnings("unchecked") // Only a K is ever put in.
    private K targetOf(Key key) {
        return (K) key.target;
    }

    @Override
    public int size() {
        return entries.size();
    }

    @Override
    public boolean isEmpty() {
        return entries.isEmpty();
    }

    @Override
    public @Nullable V get(Object key) {
        return entries.get(new Key(key));
    }

    @Override
    public boolean containsKey(Object key) {
        return entries.containsKey(new Key(key));
    }

    @Override
    public boolean containsValue(Object value) {
        return entries.values().stream().anyMatch(each -> each == value);
    }

    @Override
    public @Nullable V put(K key, V value) {
        return entries.put(new Key(key), value);
    }

    @Override
    public void putAll(Map<? extends K, ? extends V> map) {
        map.forEach(this::put);
    }

    @Override
    public @Nullable V remove(Object key) {
        return entries.remove(new Key(key));
    }

    @Override
    public boolean remove(Object key, Object value) {
        return entries.remove(new Key(key), value);
    }

    @Override
    public boolean replace(K key, V oldValue, V newValue) {
        return entries.replace(new Key(key), oldValue, newValue);
    }

    @Override
    public void clear() {
        entries.clear();
    }

    @Override
    public void forEach(BiConsumer<? super K, ? super V> action) {
        entries.forEach((key, value) -> action.accept(targetOf(key), value));
    }

    @Override
    public void replaceAll(BiFunction<? super K, ? super V, ? extends V> function) {
        entries.replaceAll((key, value) -> function.apply(targetOf(key), value));
    }

    @Override
    public Object clone() {
        return new LinkedIdentityMap<>(this);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof LinkedIdentityMap<?, ?> map && entries.equals(map.entries);
    }

    @Override
    public int hashCode() {
        return size();
    }

    @Override
    public Collection<V> values() {
        return entries.values();
    }

    @Override
    public Set<K> keySet() {
        return new View<K>(entry -> targetOf(entry.getKey())) {
            @Override
            public boolean contains(Object key) {
                return containsKey(key);
            }

            @Override
            public boolean remove(Object key) {
                return entries.keySet().remove(new Key(key));
            }
        };
    }

    @Override
    public Set<Map.Entry<K, V>> entrySet() {
        return new View<Map.Entry<K, V>>(
                entry -> new AbstractMap.SimpleEntry<>(targetOf(entry.getKey()), entry.getValue()) {
                    @Override
                    public V setValue(V value) {
                        entry.setValue(value);
                        return super.setValue(value);
                    }
                });
    }

    /** Shows each entry as something else. */
    private class View<T> extends AbstractSet<T> {
        private final Function<Map.Entry<Key, V>, T> shown;

        View(Function<Map.Entry<Key, V>, T> shown) {
            this.shown = shown;
        }

        @Override
        public int size() {
            return entries.size();
        }

        @Override
        public Iterator<T> iterator() {
            Iterator<Map.Entry<Key, V>> each = entries.entrySet().iterator();
            return new Iterator<>() {
                @Override
                public boolean hasNext() {
                    return each.hasNext();
                }

                @Override
                public T next() {
                    return shown.apply(each.next());
                }

                @Override
                public void remove() {
                    each.remove();
                }
            };
        }
    }
}
