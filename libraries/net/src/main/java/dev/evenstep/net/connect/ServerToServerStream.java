package dev.evenstep.net.connect;

import dev.evenstep.net.Network;
import dev.evenstep.net.RefusedException;
import dev.evenstep.net.ServerAddress;
import dev.evenstep.net.netty.ControlStream;
import dev.evenstep.net.netty.ControlStream.Receiver;
import dev.evenstep.net.netty.IoLoop;
import java.time.Duration;
import java.util.Optional;

/** Opens a bare control stream from one server of a cluster to another. */
public final class ServerToServerStream {
    private ServerToServerStream() {}

    /** It blocks until the stream is open. Only {@code loop} may call that, and calls {@code receiver}. */
    public static ControlStream open(IoLoop loop, ServerAddress to, Duration timeout, Receiver receiver)
            throws RefusedException, InterruptedException {
        return new ConnectAttempt(loop, to, Network.defaults().withTimeout(timeout), Optional.empty()).open(receiver);
    }
}
