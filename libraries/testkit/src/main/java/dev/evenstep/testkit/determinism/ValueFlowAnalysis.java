package dev.evenstep.testkit.determinism;

import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Where values go between fields, parameters and results, regardless of order and of which object or call it is. */
final class ValueFlowAnalysis {
    private final Map<ValueOrigin, Set<ValueOrigin>> sources = new HashMap<>();

    void add(ValueOrigin to, Set<ValueOrigin> from) {
        sources.computeIfAbsent(to, any -> new LinkedHashSet<>()).addAll(from);
    }

    Set<ValueOrigin> sources(ValueOrigin origin) {
        return sources.getOrDefault(origin, Set.of());
    }

    /** Every place that the value may have been. */
    Set<ValueOrigin> history(Set<ValueOrigin> value) {
        return search(value, origin -> {
            ValueOrigin container = origin.of();
            return origin.kind() == ValueOrigin.Kind.ELEMENT && container != null
                    ? sources(container).stream().map(ValueOrigin::element)
                    : Stream.empty();
        });
    }

    /** Every place that the value, or anything that it is a part of, may have been. */
    Set<ValueOrigin> owners(Set<ValueOrigin> value) {
        return search(value, origin -> Stream.ofNullable(origin.of()));
    }

    private Set<ValueOrigin> search(Set<ValueOrigin> start, Function<ValueOrigin, Stream<ValueOrigin>> also) {
        var found = new LinkedHashSet<>(start);
        var queue = new ArrayDeque<>(start);
        while (!queue.isEmpty()) {
            ValueOrigin next = queue.remove();
            Stream.concat(sources(next).stream(), also.apply(next))
                    .filter(found::add)
                    .forEach(queue::add);
        }
        return found;
    }
}
