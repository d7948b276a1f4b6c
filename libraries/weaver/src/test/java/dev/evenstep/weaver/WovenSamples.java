package dev.evenstep.weaver;

import dev.evenstep.GameType;
import dev.evenstep.Mode;
import dev.evenstep.testkit.GameClassLoader;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The games of the package {@code samples} and their libraries, woven and loaded. */
record WovenSamples(GameClassLoader loader) {
    static final List<Path> UNWOVEN = Stream.of(
                    samples.Menagerie.class,
                    org.dyn4j.world.World.class,
                    org.jbox2d.dynamics.World.class,
                    com.badlogic.ashley.core.Engine.class,
                    com.badlogic.gdx.utils.Array.class)
            .map(WovenSamples::locationOf)
            .toList();

    static Path locationOf(Class<?> type) {
        try {
            return Path.of(
                    type.getProtectionDomain().getCodeSource().getLocation().toURI());
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    static WovenSamples weave(Path folder, Path... more) throws IOException {
        List<Path> classPath = Stream.concat(UNWOVEN.stream(), Stream.of(more)).toList();
        new Weaver(classPath, List.of()).weaveToFolder(folder);
        return new WovenSamples(new GameClassLoader(
                Stream.concat(Stream.of(folder), classPath.stream()).toList()));
    }

    /** Calls a static method that is the body of a test, in a class that is loaded beside the woven games. */
    void play(String type, String method, Mode mode) throws Throwable {
        try {
            loader.loadClass("samples." + type).getMethod(method, Mode.class).invoke(null, mode);
        } catch (InvocationTargetException e) {
            throw e.getCause();
        }
    }

    /** A class with a field {@code TYPE}, or a class, a dot and a field. */
    GameType<?> type(String name) {
        String[] parts = (name + ".TYPE").split("\\.", -1);
        try {
            return (GameType<?>)
                    loader.loadClass("samples." + parts[0]).getField(parts[1]).get(null);
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException(name, e);
        }
    }
}
