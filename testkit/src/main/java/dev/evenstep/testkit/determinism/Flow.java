package dev.evenstep.testkit.determinism;

import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Where values go between fields, parameters and results, regardless of order and of which object or call it is. */
final class Flow {
    private final Map<Origin, Set<Origin>> sources = new HashMap<>();

    void add(Origin to, Set<Origin> from) {
        sources.computeIfAbsent(to, any -> new LinkedHashSet<>()).addAll(from);
    }

    Set<Origin> sources(Origin origin) {
        return sources.getOrDefault(origin, Set.of());
    }

    /** Every place that the value may have been. */
    Set<Origin> history(Set<Origin> value) {
        return search(value, origin -> {
            Origin container = origin.of();
            return origin.kind() == Origin.Kind.ELEMENT && container != null
                    ? sources(container).stream().map(Origin::element)
                    : Stream.empty();
        });
    }

    /** Every place that the value, or anything that it is a part of, may have been. */
    Set<Origin> owners(Set<Origin> value) {
        return search(value, origin -> Stream.ofNullable(origin.of()));
    }

    private Set<Origin> search(Set<Origin> start, Function<Origin, Stream<Origin>> also) {
        var found = new LinkedHashSet<>(start);
        var queue = new ArrayDeque<>(start);
        while (!queue.isEmpty()) {
            Origin next = queue.remove();
            Stream.concat(sources(next).stream(), also.apply(next))
                    .filter(found::add)
                    .forEach(queue::add);
        }
        return found;
    }
}
