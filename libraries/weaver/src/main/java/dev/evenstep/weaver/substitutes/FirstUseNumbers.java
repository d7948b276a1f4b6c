package dev.evenstep.weaver.substitutes;

import java.util.LinkedHashMap;
import java.util.Map;

/** Numbers objects from 0, in the order in which it first sees them. */
public final class FirstUseNumbers {
    private final Map<Object, Integer> numbers = new LinkedHashMap<>();

    public int numberOf(Object object) {
        Integer known = numbers.putIfAbsent(object, numbers.size());
        return known == null ? numbers.size() - 1 : known;
    }
}
