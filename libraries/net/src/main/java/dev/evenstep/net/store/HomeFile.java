package dev.evenstep.net.store;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;

import dev.evenstep.net.Home;
import dev.evenstep.net.netty.FailureText;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.Optional;

/** A small file in a home, which several threads and processes may share. Only the owner can read what is written. */
public record HomeFile(Path path) {
    // A file lock belongs to the whole process, so its threads must take turns first.
    private static final Object TURN = new Object();

    /** Makes a file's next content from its present one, which is empty if there is no such file. */
    @FunctionalInterface
    public interface Change {
        byte[] apply(Optional<byte[]> present) throws IOException;
    }

    public HomeFile(Home home, String name) {
        this(home.path().resolve(name));
    }

    public Optional<byte[]> read() throws IOException {
        try {
            return Optional.of(Files.readAllBytes(path));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        } catch (IOException e) {
            throw failure("read", e);
        }
    }

    /** Changes the file atomically, and returns its content afterwards. If {@code change} throws, the file stays as it was. */
    public byte[] update(Change change) throws IOException {
        synchronized (TURN) {
            try (FileChannel turn = openLock()) {
                turn.lock();
                Optional<byte[]> present = read();
                byte[] next = change.apply(present);
                if (!Arrays.equals(next, present.orElse(null))) {
                    replace(next);
                }
                return next;
            }
        }
    }

    private FileChannel openLock() throws IOException {
        try {
            return OwnerOnlyFiles.open(
                    OwnerOnlyFiles.folder(path.resolveSibling("")).resolve("lock"), CREATE);
        } catch (IOException e) {
            throw failure("write", e);
        }
    }

    private void replace(byte[] content) throws IOException {
        Path draft = path.resolveSibling(path.getFileName() + ".new");
        try {
            Files.deleteIfExists(draft);
            try (FileChannel out = OwnerOnlyFiles.open(draft, CREATE_NEW)) {
                Channels.newOutputStream(out).write(content);
                out.force(true);
            }
            Files.move(draft, path, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw failure("write", e);
        }
    }

    private IOException failure(String verb, IOException cause) {
        String advice = "Put that right, or set EVENSTEP_HOME to another folder.";
        return new IOException("Cannot " + verb + " " + path + ": " + FailureText.of(cause) + ". " + advice, cause);
    }
}
