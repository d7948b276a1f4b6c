package dev.evenstep.net;

import dev.evenstep.net.port.ControlChannelAdapter;
import dev.evenstep.net.port.ControlStream;
import dev.evenstep.net.port.IoLoop;
import dev.evenstep.protocol.ControlChannel;
import java.time.Duration;

/** Opens a bare control stream from one server of a cluster to another. A game has no use for it. */
public final class NodeStream {
    private NodeStream() {}

    /** It blocks until the stream is open. The line is for one thread, and {@code receiver} is called on {@code loop}. */
    @SuppressWarnings("exports") // Only the server, which sees the whole engine, calls it.
    public static ControlChannel open(IoLoop loop, ServerAddress to, Duration timeout, ControlStream.Receiver receiver)
            throws RefusedException, InterruptedException {
        ControlChannel stream = new ConnectAttempt(loop, to, Network.defaults().withTimeout(timeout)).open(receiver);
        return ControlChannelAdapter.of(
                message -> loop.execute(() -> stream.send(message)), () -> loop.execute(stream::close));
    }
}
