package dev.evenstep.net.host;

import dev.evenstep.Transport;
import dev.evenstep.net.netty.ControlStream.Receiver;
import dev.evenstep.net.netty.InboundConnection;
import dev.evenstep.protocol.ControlChannel;
import dev.evenstep.protocol.Message;
import dev.evenstep.transport.CustomTransportDriver;
import java.net.InetSocketAddress;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A way into a room, or a whole server, in this process. It serves the hosting player itself, a game's own relay, and a server's
 * gateway.
 *
 * @param hostThread runs all of the host's side
 * @param peer the address that limits count the caller under
 * @param accept gives who takes the messages of a new connection
 */
public record InProcessTransport(
        Executor hostThread, InetSocketAddress peer, Function<InboundConnection, Receiver> accept)
        implements Transport {
    /** For a caller that no limit counts by its address. */
    InProcessTransport(Executor hostThread, Function<InboundConnection, Receiver> accept) {
        this(hostThread, new InetSocketAddress(0), accept);
    }

    @Override
    public Sender connect(Sender incoming) {
        var end = new HostEnd(CustomTransportDriver.channelTo(incoming));
        Consumer<byte[]> send = message -> hostThread.execute(() -> end.receive(message));
        return CustomTransportDriver.sender(send, () -> hostThread.execute(end::close));
    }

    private final class HostEnd implements InboundConnection {
        private final ControlChannel toCaller;
        private @Nullable Receiver receiver;
        private boolean closed;

        HostEnd(ControlChannel toCaller) {
            this.toCaller = toCaller;
        }

        void receive(byte[] message) {
            if (!closed && receiver == null) {
                receiver = accept.apply(this);
            }
            if (!closed && receiver != null) {
                receiver.message(message);
            }
        }

        @Override
        public InetSocketAddress peer() {
            return peer;
        }

        @Override
        public void send(byte[] message) {
            toCaller.send(message);
        }

        @Override
        public void send(Message message) {
            toCaller.send(message);
        }

        @Override
        public void close() {
            if (!closed && receiver != null) {
                hostThread.execute(receiver::closed);
            }
            closed = true;
            toCaller.close();
        }
    }
}
