package dev.evenstep.cli.terminal;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** One person's keys for a game, by {@link Key#name}, and the words for them. */
record KeySet<A>(Map<String, A> actions, String help, String hint) {
    /** Pairs the names with {@code actions}, in order. */
    static <A> KeySet<A> of(List<A> actions, List<String> names, String help, String hint) {
        return new KeySet<>(
                IntStream.range(0, names.size()).boxed().collect(Collectors.toMap(names::get, actions::get)),
                help,
                hint);
    }

    Optional<A> action(Key key) {
        return Optional.ofNullable(actions.get(key.name()));
    }

    static List<String> help(List<? extends KeySet<?>> sets) {
        return IntStream.range(0, sets.size())
                .mapToObj(i -> (sets.size() > 1 ? "P" + (i + 1) + ": " : "")
                        + sets.get(i).help())
                .toList();
    }

    static String hint(List<? extends KeySet<?>> sets) {
        return sets.stream().map(set -> set.hint()).collect(Collectors.joining("  │  "));
    }
}
