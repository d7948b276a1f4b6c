package dev.evenstep.net.store;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;

/** Makes files and folders that no other user can read. On Windows they inherit the access list of the user's profile instead. */
public final class OwnerOnlyFiles {
    private OwnerOnlyFiles() {}

    /** A folder that exists is left as it is. */
    public static Path folder(Path folder) throws IOException {
        if (Files.isRegularFile(folder)) {
            throw new IOException(folder + " is a file, where a folder is needed. Move it, or choose another folder.");
        }
        return Files.isDirectory(folder) ? folder : Files.createDirectories(folder, permissions(folder, "rwx------"));
    }

    /** Makes its folder too. A file that exists is left as it is. */
    public static Path file(Path file) throws IOException {
        folder(requireNonNull(file.toAbsolutePath().getParent()));
        return Files.exists(file) ? file : Files.createFile(file, permissions(file, "rw-------"));
    }

    /** Opens a file for writing, with {@code CREATE} or {@code CREATE_NEW}. */
    public static FileChannel open(Path file, StandardOpenOption creation) throws IOException {
        return FileChannel.open(file, Set.of(creation, StandardOpenOption.WRITE), permissions(file, "rw-------"));
    }

    /** Closes a file or folder that exists to other users. */
    public static void restrict(Path path) throws IOException {
        if (isPosix(path)) {
            String posix = Files.isDirectory(path) ? "rwx------" : "rw-------";
            Files.setPosixFilePermissions(path, PosixFilePermissions.fromString(posix));
        }
    }

    private static FileAttribute<?>[] permissions(Path path, String posix) {
        FileAttribute<?>[] only = {PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(posix))};
        return isPosix(path) ? only : new FileAttribute<?>[0];
    }

    private static boolean isPosix(Path path) {
        return path.getFileSystem().supportedFileAttributeViews().contains("posix");
    }
}
