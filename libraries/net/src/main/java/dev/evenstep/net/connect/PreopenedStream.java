package dev.evenstep.net.connect;

import dev.evenstep.net.RefusedException;
import dev.evenstep.net.ServerAddress;
import dev.evenstep.net.netty.ControlStream;
import dev.evenstep.net.netty.ControlStream.Receiver;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A control stream that is opened before anyone is to hear it, so that a member need not wait for its handshakes when its room moves. */
final class PreopenedStream implements Receiver {
    private final ServerAddress server;
    private final ConnectAttempt dial;
    private final ControlStream stream;

    private @Nullable Receiver receiver;
    private boolean closed;

    /** It blocks. */
    PreopenedStream(ServerAddress server, ConnectAttempt dial) throws RefusedException, InterruptedException {
        this.server = server;
        this.dial = dial;
        stream = dial.open(this);
    }

    /** Gives the stream to {@code next}, if it is still open and leads to {@code wanted}. A host closes one that stays unused. */
    synchronized Optional<GuestSocket.Opened> claim(ServerAddress wanted, Receiver next) {
        if (closed || receiver != null || !server.equals(wanted)) {
            return Optional.empty();
        }
        receiver = next;
        return Optional.of(new GuestSocket.Opened(stream, dial));
    }

    @Override
    public synchronized void message(byte[] bytes) {
        if (receiver != null) {
            receiver.message(bytes);
        }
    }

    @Override
    public synchronized void closed() {
        closed = true;
        if (receiver != null) {
            receiver.closed();
        }
    }
}
