package dev.evenstep.server;

import dev.evenstep.net.Home;
import dev.evenstep.server.http.HttpPort;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Claims a home for one server, and serves the admin commands on a socket in it that only its owner can reach. */
final class AdminSocket implements AutoCloseable {
    private final Path socket;
    private final FileChannel lock;
    private @Nullable HttpPort port;

    /** The system frees the lock of a server that dies, so a socket file found under it is a stale one. */
    AdminSocket(Home home) throws IOException {
        socket = path(home);
        Path folder = socket.resolveSibling("");
        if (!Files.isDirectory(home.path())) {
            restrict(Files.createDirectories(home.path()), "rwx------");
        }
        // The folder keeps others out in the moment between binding the socket and restricting it.
        restrict(Files.createDirectories(folder), "rwx------");
        lock = FileChannel.open(folder.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        if (!tryLock()) {
            lock.close();
            throw new IOException("A server is already running from " + home.path()
                    + ". Stop it with 'evenstep ctl shutdown', or set EVENSTEP_HOME to another folder.");
        }
    }

    static Path path(Home home) {
        return home.path().resolve("admin").resolve("ctl.sock");
    }

    void serve(AdminCommands admin) throws IOException {
        if (Files.deleteIfExists(socket)) {
            LoggerFactory.getLogger(AdminSocket.class)
                    .warn("the last server of this home did not stop in order: it crashed or was killed");
        }
        try {
            port = new HttpPort("admin", UnixDomainSocketAddress.of(socket), admin::answer);
        } catch (IOException e) {
            throw new IOException(e.getMessage() + " Set EVENSTEP_HOME to another folder, with a short path.", e);
        }
        restrict(socket, "rw-------");
    }

    private boolean tryLock() throws IOException {
        try {
            return lock.tryLock() != null;
        } catch (OverlappingFileLockException heldInThisProcess) {
            return false;
        }
    }

    // On Windows a file inherits the access list of the user's profile instead.
    private static void restrict(Path file, String permissions) throws IOException {
        if (file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            Files.setPosixFilePermissions(file, PosixFilePermissions.fromString(permissions));
        }
    }

    @Override
    public void close() throws IOException {
        try (lock) {
            if (port != null) {
                port.close();
            }
            Files.deleteIfExists(socket);
        }
    }
}
