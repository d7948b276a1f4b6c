package dev.evenstep.server.log;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;

/** Makes files and folders that no other user can read. Any that exist are left as they are. */
public final class OwnerOnlyFiles {
    private OwnerOnlyFiles() {}

    public static Path folder(Path folder) throws IOException {
        if (Files.isRegularFile(folder)) {
            throw new IOException(folder + " is a file, where a folder is needed. Move it, or choose another folder.");
        }
        return Files.isDirectory(folder) ? folder : Files.createDirectories(folder, permissions(folder, "rwx------"));
    }

    /** Makes its folder too. */
    public static Path file(Path file) throws IOException {
        folder(requireNonNull(file.toAbsolutePath().getParent()));
        return Files.exists(file) ? file : Files.createFile(file, permissions(file, "rw-------"));
    }

    // On Windows a file inherits the access list of the user's profile instead.
    private static FileAttribute<?>[] permissions(Path path, String posix) {
        return isPosix(path)
                ? new FileAttribute<?>[] {PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(posix))}
                : new FileAttribute<?>[0];
    }

    /** Closes a file that exists to other users. */
    static void restrict(Path file) throws IOException {
        if (isPosix(file)) {
            Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
        }
    }

    private static boolean isPosix(Path path) {
        return path.getFileSystem().supportedFileAttributeViews().contains("posix");
    }
}
