package dev.evenstep.server.admin;

import dev.evenstep.net.Home;
import dev.evenstep.net.store.OwnerOnlyFiles;
import dev.evenstep.server.http.HttpPort;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Claims a home for one server, and serves the admin commands on a socket in it that only its owner can reach. */
public final class AdminSocket implements AutoCloseable {
    private final Path socket;
    private final FileChannel lock;
    private @Nullable HttpPort port;

    /** The system frees the lock of a server that dies, so a socket file found under it is a stale one. */
    public AdminSocket(Home home) throws IOException {
        socket = path(home);
        Path folder = OwnerOnlyFiles.folder(socket.resolveSibling(""));
        // The folder keeps others out in the moment between binding the socket and restricting it.
        OwnerOnlyFiles.restrict(folder);
        lock = FileChannel.open(folder.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        if (!tryLock()) {
            lock.close();
            throw new IOException(
                    "A server is already running from " + home.path()
                            + ". Stop it with Ctrl+C or SIGTERM, which keep its rooms, or with 'evenstep ctl shutdown', which closes them. Or set EVENSTEP_HOME to another folder.");
        }
    }

    public static Path path(Home home) {
        return home.path().resolve("admin").resolve("ctl.sock");
    }

    public void serve(AdminCommands admin) throws IOException {
        if (Files.deleteIfExists(socket)) {
            LoggerFactory.getLogger(AdminSocket.class)
                    .warn("the last server of this home did not stop in order: it crashed or was killed");
        }
        try {
            port = new HttpPort(
                    "admin", UnixDomainSocketAddress.of(socket), ReservationRequest.MAX_BYTES, admin::answer);
        } catch (IOException e) {
            throw new IOException(e.getMessage() + " Set EVENSTEP_HOME to another folder, with a short path.", e);
        }
        OwnerOnlyFiles.restrict(socket);
    }

    private boolean tryLock() throws IOException {
        try {
            return lock.tryLock() != null;
        } catch (OverlappingFileLockException heldInThisProcess) {
            return false;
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
