package dev.evenstep.testkit;

import dev.evenstep.Game;
import dev.evenstep.GameProvider;
import java.io.IOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Enumeration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Loads a game from jars of its own. It shares the engine's classes with its parent, but prefers the game's copy of any library, which
 * may be woven or of another version. It lists only the jars' own {@link GameProvider}s.
 */
public final class GameClassLoader extends URLClassLoader {
    static {
        registerAsParallelCapable();
    }

    private final List<Path> classPath;

    /** Each entry is a jar or a folder. Its games need it, so keep it open. */
    public GameClassLoader(List<Path> classPath) {
        super(classPath.stream().map(GameClassLoader::url).toArray(URL[]::new), Game.class.getClassLoader());
        this.classPath = List.copyOf(classPath);
    }

    private static URL url(Path path) {
        try {
            return path.toUri().toURL();
        } catch (MalformedURLException e) {
            throw new IllegalArgumentException(path + " cannot be on a class path.", e);
        }
    }

    /** What it was made with. */
    public List<Path> classPath() {
        return classPath;
    }

    private boolean prefersOwn(String file) {
        return !file.matches("javax?/.*|dev/evenstep/(?!woven/|examples/|bench/).*") && findResource(file) != null;
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (!prefersOwn(name.replace('.', '/') + ".class")) {
            return super.loadClass(name, resolve);
        }
        synchronized (getClassLoadingLock(name)) {
            Class<?> loaded = findLoadedClass(name);
            return loaded == null ? findClass(name) : loaded;
        }
    }

    @Override
    public @Nullable URL getResource(String name) {
        return prefersOwn(name) ? findResource(name) : super.getResource(name);
    }

    @Override
    public Enumeration<URL> getResources(String name) throws IOException {
        boolean ownAlone = name.endsWith(GameProvider.class.getName()) || (name.endsWith(".class") && prefersOwn(name));
        return ownAlone ? findResources(name) : super.getResources(name);
    }
}
