package dev.evenstep.net;

import dev.evenstep.net.store.OwnerOnlyFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The folder that holds a user's host key, known hosts, seat tokens and reports. Several processes may share it. */
public final class Home {
    private final Path path;

    private Home(Path path) {
        this.path = path.toAbsolutePath();
    }

    /** The folder that {@code EVENSTEP_HOME} names, or else the platform's usual one for a user's data. */
    public static Home standard() {
        return standard(System.getenv(), System.getProperty("os.name"), Paths.get(System.getProperty("user.home")));
    }

    /** The folder that a process with this environment, {@code os.name} and {@code user.home} would use. */
    public static Home standard(Map<String, String> environment, String system, Path user) {
        Function<String, Optional<Path>> variable = name -> Optional.ofNullable(environment.get(name))
                .filter(value -> !value.isBlank())
                .map(Paths::get);
        return at(variable.apply("EVENSTEP_HOME").orElseGet(() -> {
            if (system.startsWith("Windows")) {
                Path data = variable.apply("LOCALAPPDATA").orElse(user.resolve("AppData/Local"));
                return data.resolve("Evenstep");
            } else if (system.startsWith("Mac")) {
                return user.resolve("Library/Application Support/Evenstep");
            }
            Path data = variable.apply("XDG_DATA_HOME").orElse(user.resolve(".local/share"));
            return data.resolve("evenstep");
        }));
    }

    /** The folder is made when something is first kept in it. */
    public static Home at(Path path) {
        return new Home(path);
    }

    /** The folder, which need not exist yet. */
    public Path path() {
        return path;
    }

    /** Returns a folder in the home, which it makes if need be, for the owner alone. */
    public Path folder(String name) throws IOException {
        return OwnerOnlyFiles.folder(path.resolve(name));
    }
}
