package dev.evenstep.logging;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.evenstep.net.Home;
import dev.evenstep.net.store.OwnerOnlyFiles;
import java.io.Closeable;
import java.io.IOException;
import java.net.ProtocolException;
import java.net.SocketException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/** Takes records from the senders of one home, a thread for each, and keeps them in rotated files. */
public final class LogDaemon implements Closeable {
    static final int MAX_SENDERS = 64;

    // Beyond the process id, because on Windows nobody else can read what is locked.
    private static final long CLAIMED_BYTE = 1024;
    private static final Duration ACCEPT_AGAIN = Duration.ofMillis(100);

    private final Set<SocketChannel> senders = ConcurrentHashMap.newKeySet();
    private final Path socket;
    private final FileChannel claim;
    private final LogFiles files;
    private final LogDaemonWriter journal;
    private final ServerSocketChannel listener;

    private LogDaemon(Path socket, FileChannel claim, LogFiles files, Consumer<String> complaints) throws IOException {
        this.socket = socket;
        this.claim = claim;
        this.files = files;
        journal = new LogDaemonWriter(files, complaints);
        listener = listen(socket);
        journal.note("INFO", "Started.");
        background(this::accept);
    }

    /**
     * Fails if the home has a daemon already.
     *
     * @param count how many files to keep, the current one included
     * @param complaints is told, in one line, when the log cannot be written
     */
    public static LogDaemon start(Home home, Path folder, long maxBytes, int count, Consumer<String> complaints)
            throws IOException {
        FileChannel claim = claim(home);
        LogFiles files = null;
        try {
            files = new LogFiles(folder, maxBytes, count);
            return new LogDaemon(DaemonLink.socket(home), claim, files, complaints);
        } catch (IOException e) {
            claim.close();
            if (files != null) {
                files.close();
            }
            throw e;
        }
    }

    /** Whether the home's daemon takes a new sender within half a second. */
    public static boolean answers(Home home) {
        try {
            DaemonLink.open(home).close();
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    /** The process id of the home's daemon, if one runs. Not for the daemon's own process, whose lock it would free. */
    public static OptionalLong pid(Home home) throws IOException {
        try (FileChannel claim = FileChannel.open(pidFile(home))) {
            String pid = Files.readString(pidFile(home)).strip();
            boolean held = claim.tryLock(CLAIMED_BYTE, 1, true) == null;
            return held && pid.matches("\\d{1,18}") ? OptionalLong.of(Long.parseLong(pid)) : OptionalLong.empty();
        } catch (NoSuchFileException e) {
            return OptionalLong.empty();
        }
    }

    private static Path pidFile(Home home) {
        return DaemonLink.socket(home).resolveSibling("pid");
    }

    public Path socket() {
        return socket;
    }

    public Path file() {
        return files.path();
    }

    /** Opens the log by its name again, for when another program has moved it. */
    public void reopen() {
        journal.reopen();
    }

    private static FileChannel claim(Home home) throws IOException {
        FileChannel claim = FileChannel.open(OwnerOnlyFiles.file(pidFile(home)), StandardOpenOption.WRITE);
        if (!lock(claim)) {
            claim.close();
            throw new IOException("A log daemon is already running in " + home.path()
                    + ". Stop it, or set EVENSTEP_HOME to another folder.");
        }
        claim.truncate(0).write(UTF_8.encode(ProcessHandle.current().pid() + "\n"));
        return claim;
    }

    private static boolean lock(FileChannel file) throws IOException {
        try {
            return file.tryLock(CLAIMED_BYTE, 1, false) != null;
        } catch (OverlappingFileLockException e) {
            return false;
        }
    }

    private static ServerSocketChannel listen(Path socket) throws IOException {
        // With the lock held, a socket file can only be that of a daemon that was killed.
        Files.deleteIfExists(socket);
        ServerSocketChannel listener = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
        try {
            listener.bind(UnixDomainSocketAddress.of(socket));
        } catch (SocketException e) {
            listener.close();
            throw new IOException(
                    "Cannot listen on " + socket + " (" + e.getMessage() + "). Set EVENSTEP_HOME to another folder.",
                    e);
        }
        OwnerOnlyFiles.restrict(socket);
        return listener;
    }

    private void accept() {
        while (listener.isOpen()) {
            try {
                SocketChannel channel = listener.accept();
                if (senders.size() < MAX_SENDERS && senders.add(channel) && listener.isOpen()) {
                    background(() -> serve(channel));
                } else {
                    channel.close();
                }
            } catch (IOException e) {
                // Closed, or out of file descriptors.
                LockSupport.parkNanos(ACCEPT_AGAIN.toNanos());
            }
        }
    }

    private void serve(SocketChannel channel) {
        try (channel) {
            new LogClientConnection(channel).copyTo(journal);
        } catch (ProtocolException e) {
            journal.note("WARN", "Dropped a sender for " + e.getMessage() + ".");
        } catch (IOException ignored) {
            // The sender has left.
        } finally {
            senders.remove(channel);
        }
    }

    private static void background(Runnable work) {
        var thread = new Thread(work, "evenstep-logd");
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public void close() throws IOException {
        try (claim;
                files) {
            listener.close();
            Files.deleteIfExists(socket);
            for (SocketChannel sender : senders) {
                sender.close();
            }
            journal.note("INFO", "Stopped.");
        }
    }
}
