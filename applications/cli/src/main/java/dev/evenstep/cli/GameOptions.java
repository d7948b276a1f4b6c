package dev.evenstep.cli;

import dev.evenstep.GameType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** The option that adds a developer's games to those that come with this program. */
final class GameOptions {
    @Option(names = "--games", paramLabel = "JAR", description = "Load the games in this jar. May be repeated.")
    private List<Path> jars = new ArrayList<>();

    /** The option as it was given, after a space; or nothing. */
    String asArguments() {
        return jars.stream().map(jar -> " --games " + jar).collect(Collectors.joining());
    }

    /** The games in the jars only. */
    List<GameType<?>> loaded() {
        return GameCatalog.load(jars);
    }

    /** A jar's games come first, so that one of them stands in for a built-in game of the same name. */
    List<GameType<?>> all() {
        return Stream.concat(loaded().stream(), GameCatalog.all().stream()).toList();
    }

    Optional<GameType<?>> find(String name) {
        return all().stream()
                .filter(type -> type.info().name().equalsIgnoreCase(name.strip()))
                .findFirst();
    }

    /** The game that the user named. */
    GameType<?> named(String name) {
        return find(name)
                .orElseThrow(() -> new IllegalArgumentException("There is no game '" + name + "'. There are: "
                        + all().stream()
                                .map(type -> type.info().name())
                                .distinct()
                                .collect(Collectors.joining(", "))
                        + ". For one of your own, give its name, and --games JAR."));
    }
}
