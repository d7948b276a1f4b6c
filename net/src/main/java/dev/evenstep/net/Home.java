package dev.evenstep.net;

import dev.evenstep.net.port.FailureText;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** The folder that holds a user's host key, known hosts, seat tokens and reports. Several processes may share it. */
public final class Home {
    // A file lock belongs to the whole process, so its threads must take turns first.
    private static final Object TURN = new Object();

    private final Path path;

    /** Makes a file's next content from its present one, which is empty if there is no such file. */
    @FunctionalInterface
    interface Change {
        byte[] apply(Optional<byte[]> present) throws IOException;
    }

    private Home(Path path) {
        this.path = path.toAbsolutePath();
    }

    /** The folder that {@code EVENSTEP_HOME} names, or else the platform's usual one for a user's data. */
    public static Home standard() {
        return standard(System.getenv(), System.getProperty("os.name"), Path.of(System.getProperty("user.home")));
    }

    /** The folder that a process with this environment, {@code os.name} and {@code user.home} would use. */
    public static Home standard(Map<String, String> environment, String system, Path user) {
        Function<String, Optional<Path>> variable = name -> Optional.ofNullable(environment.get(name))
                .filter(value -> !value.isBlank())
                .map(Path::of);
        return at(variable.apply("EVENSTEP_HOME").orElseGet(() -> {
            if (system.startsWith("Windows")) {
                return variable.apply("LOCALAPPDATA")
                        .orElse(user.resolve("AppData/Local"))
                        .resolve("Evenstep");
            } else if (system.startsWith("Mac")) {
                return user.resolve("Library/Application Support/Evenstep");
            }
            return variable.apply("XDG_DATA_HOME")
                    .orElse(user.resolve(".local/share"))
                    .resolve("evenstep");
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

    Optional<byte[]> read(String name) throws IOException {
        try {
            return Optional.of(Files.readAllBytes(path.resolve(name)));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        } catch (IOException e) {
            throw failure("read", name, e);
        }
    }

    /**
     * Changes a small file atomically, in turn with other threads and processes, and returns its content afterwards.
     * Only the owner can read what is written. If {@code change} throws, the file stays as it was.
     */
    byte[] update(String name, Change change) throws IOException {
        synchronized (TURN) {
            try (FileChannel turn = openLock(name)) {
                turn.lock();
                Optional<byte[]> present = read(name);
                byte[] next = change.apply(present);
                if (!Arrays.equals(next, present.orElse(null))) {
                    replace(name, next);
                }
                return next;
            }
        }
    }

    /** Returns a folder in the home, which it makes if need be, for the owner alone. */
    public Path folder(String name) throws IOException {
        Path folder = path.resolve(name);
        return Files.isDirectory(folder) ? folder : Files.createDirectories(folder, permissions("rwx------"));
    }

    /** Makes a file that only the owner can read, and fails if there is one already. */
    FileChannel create(Path file) throws IOException {
        return openSecret(file, StandardOpenOption.CREATE_NEW);
    }

    private FileChannel openLock(String name) throws IOException {
        try {
            return openSecret(folder("").resolve("lock"), StandardOpenOption.CREATE);
        } catch (IOException e) {
            throw failure("write", name, e);
        }
    }

    private void replace(String name, byte[] content) throws IOException {
        Path draft = path.resolve(name + ".new");
        try {
            Files.deleteIfExists(draft);
            try (FileChannel out = create(draft)) {
                for (ByteBuffer rest = ByteBuffer.wrap(content); rest.hasRemaining(); ) {
                    out.write(rest);
                }
                out.force(true);
            }
            Files.move(draft, path.resolve(name), StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw failure("write", name, e);
        }
    }

    private FileChannel openSecret(Path file, StandardOpenOption creation) throws IOException {
        return FileChannel.open(file, Set.of(creation, StandardOpenOption.WRITE), permissions("rw-------"));
    }

    // On Windows a file inherits the access list of the user's profile instead.
    private FileAttribute<?>[] permissions(String posix) {
        return path.getFileSystem().supportedFileAttributeViews().contains("posix")
                ? new FileAttribute<?>[] {PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(posix))}
                : new FileAttribute<?>[0];
    }

    private IOException failure(String verb, String name, IOException cause) {
        return new IOException(
                "Cannot " + verb + " " + path.resolve(name) + ": " + FailureText.of(cause)
                        + ". Put that right, or set EVENSTEP_HOME to another folder.",
                cause);
    }
}
