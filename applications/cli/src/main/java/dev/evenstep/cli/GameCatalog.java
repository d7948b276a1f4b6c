package dev.evenstep.cli;

import dev.evenstep.GameProvider;
import dev.evenstep.GameType;
import dev.evenstep.ResultHook;
import dev.evenstep.testkit.GameClassLoader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.jar.JarFile;

/** Finds games: those on the class path, and those in a developer's jars. */
final class GameCatalog {
    private GameCatalog() {}

    /** The games that come with this program, in the order of their service file. The menu starts with the first. */
    static List<GameType<?>> all() {
        return offeredBy(ServiceLoader.load(GameProvider.class));
    }

    /** The games in these jars, and no others. Throws a {@link CommandFailure} for a jar that gives none. */
    static List<GameType<?>> load(List<Path> jars) {
        return jars.stream().flatMap(jar -> gamesIn(jar).stream()).toList();
    }

    /** The hooks in jars that {@link #load} has accepted. They share no class with the games, which rooms run on other threads. */
    static List<ResultHook> resultHooks(List<Path> jars) {
        var hooks = new ArrayList<ResultHook>();
        for (Path jar : jars) {
            try {
                ServiceLoader.load(ResultHook.class, new GameClassLoader(List.of(jar)))
                        .forEach(hooks::add);
            } catch (ServiceConfigurationError | LinkageError e) {
                throw new CommandFailure(
                        "A ResultHook in " + jar + " cannot be loaded: " + (e.getCause() == null ? e : e.getCause()));
            }
        }
        return hooks;
    }

    private static List<GameType<?>> gamesIn(Path jar) {
        if (!Files.exists(jar)) {
            throw new CommandFailure("There is no file " + jar + ". Give --games the path of a jar.");
        }
        try {
            // A class loader passes over what it cannot open, without a word.
            new JarFile(jar.toFile()).close();
            List<GameType<?>> games =
                    offeredBy(ServiceLoader.load(GameProvider.class, new GameClassLoader(List.of(jar))));
            if (games.isEmpty()) {
                throw new CommandFailure(jar + " has no game. Name its GameProvider in META-INF/services/"
                        + GameProvider.class.getName() + ". A game's libraries go into its own jar.");
            }
            return games.stream()
                    .sorted(Comparator.comparing(type -> type.info().name()))
                    .toList();
        } catch (IOException e) {
            throw new CommandFailure(jar + " cannot be read as a jar. Give --games the path of one.");
        } catch (CommandFailure e) {
            throw e;
        } catch (ServiceConfigurationError | LinkageError | RuntimeException e) {
            throw new CommandFailure(
                    "A game in " + jar + " cannot be loaded: " + (e.getCause() == null ? e : e.getCause()));
        }
    }

    private static List<GameType<?>> offeredBy(ServiceLoader<GameProvider> providers) {
        return providers.stream()
                .<GameType<?>>map(provider -> provider.get().type())
                .toList();
    }
}
