package dev.evenstep.net;

import dev.evenstep.net.port.ControlStream;
import dev.evenstep.net.port.Lines;
import dev.evenstep.net.port.Loop;
import dev.evenstep.wire.Line;
import java.time.Duration;

/** Opens a bare control stream from one server of a cluster to another. A game has no use for it. */
public final class Trunk {
    private Trunk() {}

    /** It blocks until the stream is open. The line is for one thread, and {@code receiver} is called on {@code loop}. */
    @SuppressWarnings("exports") // Only the server, which sees the whole engine, calls it.
    public static Line open(Loop loop, ServerAddress to, Duration timeout, ControlStream.Receiver receiver)
            throws RefusedException, InterruptedException {
        Line stream = new Dial(loop, to, Network.defaults().withTimeout(timeout)).open(receiver);
        return Lines.of(message -> loop.execute(() -> stream.send(message)), () -> loop.execute(stream::close));
    }
}
