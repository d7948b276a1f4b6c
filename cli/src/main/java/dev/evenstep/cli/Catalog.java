package dev.evenstep.cli;

import dev.evenstep.GameProvider;
import dev.evenstep.GameType;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.stream.Collectors;

/** The games on the class path. */
final class Catalog {
    private Catalog() {}

    static List<GameType<?>> all() {
        return ServiceLoader.load(GameProvider.class).stream()
                .<GameType<?>>map(provider -> provider.get().type())
                .sorted(Comparator.comparing(type -> type.info().name()))
                .toList();
    }

    static Optional<GameType<?>> find(String name) {
        return all().stream()
                .filter(type -> type.info().name().equalsIgnoreCase(name.strip()))
                .findFirst();
    }

    /** The game that the user named. */
    static GameType<?> named(String name) {
        return find(name)
                .orElseThrow(() -> new IllegalArgumentException("There is no game '" + name + "'. There are: "
                        + all().stream().map(type -> type.info().name()).collect(Collectors.joining(", ")) + "."));
    }
}
