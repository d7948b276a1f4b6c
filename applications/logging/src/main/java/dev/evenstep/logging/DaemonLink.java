package dev.evenstep.logging;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.evenstep.net.Home;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/**
 * A sender's connection to the log daemon.
 *
 * <pre>
 * daemon  ACK                 it has room for this sender
 * sender  LAST SENDER \n      the number of the last record that any daemon took, or 0
 * sender  SEQUENCE LINE \n    a record, and so on
 * daemon  ACK                 for each record, once it is in the file
 * </pre>
 */
final class DaemonLink implements AutoCloseable {
    static final byte ACK = 6;

    /** So few that their ACKs fit the socket's buffer while the sender is still writing. */
    static final int MAX_AT_ONCE = 64;

    private static final Duration GREETING = Duration.ofMillis(500);

    private final SocketChannel channel;

    private DaemonLink(SocketChannel channel) {
        this.channel = channel;
    }

    static Path socket(Home home) {
        return home.path().resolve("logd").resolve("socket");
    }

    /** Fails unless a daemon answers promptly. */
    static DaemonLink open(Home home) throws IOException {
        SocketChannel channel = SocketChannel.open(StandardProtocolFamily.UNIX);
        try {
            try (Selector selector = Selector.open()) {
                channel.configureBlocking(false);
                channel.connect(UnixDomainSocketAddress.of(socket(home)));
                channel.register(selector, SelectionKey.OP_READ);
                selector.select(GREETING.toMillis());
            }
            if (!channel.finishConnect() || channel.read(ByteBuffer.allocate(1)) != 1) {
                throw new IOException("The log daemon does not answer.");
            }
            channel.configureBlocking(true);
            return new DaemonLink(channel);
        } catch (IOException e) {
            channel.close();
            throw e;
        }
    }

    void introduce(String sender, long last) throws IOException {
        channel.write(UTF_8.encode(last + " " + sender + "\n"));
    }

    /** Waits for as long as the daemon takes, and returns how many it wrote: all, unless the link has ended. */
    int send(List<LogRecord> batch, String sender) {
        var lines = new StringBuilder();
        batch.forEach(entry -> lines.append(entry.sequence())
                .append(' ')
                .append(entry.line(sender))
                .append('\n'));
        ByteBuffer acks = ByteBuffer.allocate(batch.size());
        try {
            channel.write(UTF_8.encode(lines.toString()));
            for (int read = 0; read >= 0 && acks.hasRemaining(); ) {
                read = channel.read(acks);
            }
            return acks.position();
        } catch (IOException e) {
            return acks.position();
        }
    }

    boolean isAlive() {
        try {
            channel.configureBlocking(false);
            int read = channel.read(ByteBuffer.allocate(1));
            channel.configureBlocking(true);
            return read == 0;
        } catch (IOException e) {
            return false;
        }
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException ignored) {
            // Whatever was not acknowledged has been written elsewhere.
        }
    }
}
