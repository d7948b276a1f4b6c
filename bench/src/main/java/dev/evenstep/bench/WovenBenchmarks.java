package dev.evenstep.bench;

import dev.evenstep.testkit.GameClassLoader;
import dev.evenstep.weaver.Weaver;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.dyn4j.world.World;

/** This module's classes, with its games woven or as they were compiled. */
final class WovenBenchmarks {
    static final String JAR = "woven.jar";

    private static final List<Path> COMPILED = Stream.of(WovenBenchmarks.class, World.class)
            .map(WovenBenchmarks::locationOf)
            .distinct()
            .toList();

    private WovenBenchmarks() {}

    private static Path locationOf(Class<?> type) {
        try {
            return Path.of(
                    type.getProtectionDomain().getCodeSource().getLocation().toURI());
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    /** It leaves the {@link #JAR} in that folder. */
    static GameClassLoader weave(Path folder) throws IOException {
        new Weaver(COMPILED, List.of()).weaveToJar(folder.resolve(JAR));
        return new GameClassLoader(List.of(folder.resolve(JAR)));
    }

    static GameClassLoader unwoven() {
        return new GameClassLoader(COMPILED);
    }

    /** Calls a static method of the {@code loader}'s copy of a class. */
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // The caller knows the method.
    static <T> T call(ClassLoader loader, Class<?> type, String name, Object... arguments)
            throws ReflectiveOperationException {
        return (T) Stream.of(loader.loadClass(type.getName()).getMethods())
                .filter(method -> method.getName().equals(name))
                .findFirst()
                .orElseThrow()
                .invoke(null, arguments);
    }
}
