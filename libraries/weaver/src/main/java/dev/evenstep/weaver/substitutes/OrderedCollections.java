package dev.evenstep.weaver.substitutes;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.ListIterator;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.Collector;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The JDK's factories of collections, with an order that no hash decides, and with views whose backing collection can be saved. */
public final class OrderedCollections {
    private OrderedCollections() {}

    public static <T> List<T> asList(T[] array) {
        return new CollectionViews.OfArray<>(array);
    }

    public static <T> List<T> unmodifiableList(List<? extends T> list) {
        return new CollectionViews.UnmodifiableList<>(list);
    }

    public static <T> Set<T> unmodifiableSet(Set<? extends T> set) {
        return new CollectionViews.UnmodifiableSet<>(set);
    }

    public static <T> Collection<T> unmodifiableCollection(Collection<? extends T> collection) {
        return new CollectionViews.UnmodifiableSet<>(collection);
    }

    public static <K, V> Map<K, V> unmodifiableMap(Map<? extends K, ? extends V> map) {
        return new CollectionViews.UnmodifiableMap<>(map);
    }

    public static <T> Set<T> newSetFromMap(Map<T, Boolean> map) {
        return new CollectionViews.SetFromMap<>(map);
    }

    public static void shuffle(List<?> list) {
        shuffle(list, new SavedRandom());
    }

    /** Fisher and Yates's, from the end, as the JDK specifies. */
    public static void shuffle(List<?> list, Random random) {
        shuffleInPlace(list, random);
    }

    private static <T> void shuffleInPlace(List<T> list, Random random) {
        List<T> shuffled = new ArrayList<>(list);
        for (int last = shuffled.size() - 1; last > 0; last--) {
            Collections.swap(shuffled, last, random.nextInt(last + 1));
        }
        ListIterator<T> places = list.listIterator();
        for (T element : shuffled) {
            places.next();
            places.set(element);
        }
    }

    public static Set<Object> singleton(Object element) {
        return copyOf(Collections.singletonList(element));
    }

    public static Map<Object, Object> singletonMap(Object key, Object value) {
        return copyOf(Collections.singletonMap(key, value));
    }

    public static Set<Object> setOf(Object[] elements) {
        // The JDK's own refuses nulls and duplicates.
        var unused = Set.of(elements);
        return copyOf(Arrays.asList(elements));
    }

    public static Map<Object, Object> mapOf(Object[] keysAndValues) {
        var entries = new Map.Entry<?, ?>[keysAndValues.length / 2];
        Arrays.setAll(entries, i -> Map.entry(keysAndValues[2 * i], keysAndValues[2 * i + 1]));
        return ofEntries(entries);
    }

    public static Map<Object, Object> ofEntries(Map.Entry<?, ?>[] entries) {
        return unmodifiableMap(Stream.of(entries)
                .collect(OrderedCollections.<Map.Entry<?, ?>, Object, Object>toMap(
                        Map.Entry::getKey, Map.Entry::getValue)));
    }

    public static <T> Set<T> copyOf(Collection<? extends T> elements) {
        return unmodifiableSet(new LinkedHashSet<T>(elements));
    }

    public static <K, V> Map<K, V> copyOf(Map<? extends K, ? extends V> map) {
        return unmodifiableMap(new LinkedHashMap<K, V>(map));
    }

    public static <T> Collector<T, ?, Set<T>> toSet() {
        return Collectors.toCollection(LinkedHashSet::new);
    }

    public static <T> Collector<T, ?, Set<T>> toUnmodifiableSet() {
        return Collectors.collectingAndThen(OrderedCollections.<T>toSet(), OrderedCollections::unmodifiableSet);
    }

    public static <T, K, V> Collector<T, ?, Map<K, V>> toMap(
            Function<? super T, ? extends K> key, Function<? super T, ? extends V> value) {
        return toMap(key, value, (first, second) -> {
            throw new IllegalStateException(
                    "Duplicate key (attempted merging values " + first + " and " + second + ")");
        });
    }

    public static <T, K, V> Collector<T, ?, Map<K, V>> toMap(
            Function<? super T, ? extends K> key, Function<? super T, ? extends V> value, BinaryOperator<V> merge) {
        return Collectors.toMap(key, value, merge, LinkedHashMap::new);
    }

    public static <T, K, V> Collector<T, ?, Map<K, V>> toUnmodifiableMap(
            Function<? super T, ? extends K> key, Function<? super T, ? extends V> value) {
        return Collectors.collectingAndThen(
                OrderedCollections.<T, K, V>toMap(key, value), OrderedCollections::unmodifiableMap);
    }

    public static <T, K> Collector<T, ?, Map<K, List<T>>> groupingBy(Function<? super T, ? extends K> key) {
        return groupingBy(key, Collectors.toList());
    }

    public static <T, K, A, D> Collector<T, ?, Map<K, D>> groupingBy(
            Function<? super T, ? extends K> key, Collector<? super T, A, D> downstream) {
        return Collectors.groupingBy(key, LinkedHashMap::new, downstream);
    }
}
