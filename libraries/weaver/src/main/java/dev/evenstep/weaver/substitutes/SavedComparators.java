package dev.evenstep.weaver.substitutes;

import java.util.Comparator;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;

/** The JDK's comparators as lambdas that can be woven, so that a queue or a sorted set may be made in any step. */
public final class SavedComparators {
    private SavedComparators() {}

    public static <T, U> Comparator<T> comparing(Function<? super T, ? extends U> key, Comparator<? super U> order) {
        return (first, second) -> order.compare(key.apply(first), key.apply(second));
    }

    public static <T, U extends Comparable<? super U>> Comparator<T> comparing(Function<? super T, ? extends U> key) {
        return comparing(key, Comparator.<U>naturalOrder());
    }

    public static <T> Comparator<T> comparingInt(ToIntFunction<? super T> key) {
        return (first, second) -> Integer.compare(key.applyAsInt(first), key.applyAsInt(second));
    }

    public static <T> Comparator<T> comparingLong(ToLongFunction<? super T> key) {
        return (first, second) -> Long.compare(key.applyAsLong(first), key.applyAsLong(second));
    }

    public static <T> Comparator<T> comparingDouble(ToDoubleFunction<? super T> key) {
        return (first, second) -> Double.compare(key.applyAsDouble(first), key.applyAsDouble(second));
    }

    public static <T> Comparator<T> reversed(Comparator<T> order) {
        return (first, second) -> order.compare(second, first);
    }

    public static <T> Comparator<T> thenComparing(Comparator<T> order, Comparator<? super T> next) {
        return (first, second) -> {
            int result = order.compare(first, second);
            return result == 0 ? next.compare(first, second) : result;
        };
    }

    public static <T, U extends Comparable<? super U>> Comparator<T> thenComparing(
            Comparator<T> order, Function<? super T, ? extends U> key) {
        return thenComparing(order, SavedComparators.<T, U>comparing(key));
    }

    public static <T> Comparator<T> thenComparingInt(Comparator<T> order, ToIntFunction<? super T> key) {
        return thenComparing(order, SavedComparators.<T>comparingInt(key));
    }

    public static <T> Comparator<T> thenComparingLong(Comparator<T> order, ToLongFunction<? super T> key) {
        return thenComparing(order, SavedComparators.<T>comparingLong(key));
    }

    public static <T> Comparator<T> thenComparingDouble(Comparator<T> order, ToDoubleFunction<? super T> key) {
        return thenComparing(order, SavedComparators.<T>comparingDouble(key));
    }
}
