package dev.evenstep.net.port;

import dev.evenstep.Refusal;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message;
import dev.evenstep.protocol.Message.Refused;
import dev.evenstep.protocol.MessageCodec;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Future;

/** Waits a limited time for a stream's first message, which decides who hears the rest. */
public final class FirstMessageRouter implements ControlStream.Receiver {
    private final Router router;
    private final InboundConnection stream;
    private final Future<?> limit;
    private boolean greeted;
    private Optional<ControlStream.Receiver> next = Optional.empty();

    /** Decides what becomes of a stream. */
    @FunctionalInterface
    public interface Router {
        /** Returns who gets this message and the later ones, or answers and returns nobody, which closes the stream. */
        Optional<ControlStream.Receiver> route(InboundConnection stream, Message first);
    }

    /** For the stream's own loop. */
    public FirstMessageRouter(IoLoop loop, InboundConnection stream, Duration timeout, Router router) {
        this.stream = stream;
        this.router = router;
        limit = loop.timer(timeout.toNanos(), stream::cut);
    }

    @Override
    public void message(byte[] bytes) {
        if (!greeted) {
            greeted = true;
            limit.cancel(false);
            try {
                next = router.route(stream, MessageCodec.decode(bytes));
            } catch (MalformedException e) {
                stream.send(new Refused(new Refusal(
                        Refusal.Reason.BAD_MESSAGE,
                        "The host could not read this client's message: " + e.getMessage())));
            }
        }
        next.ifPresentOrElse(receiver -> receiver.message(bytes), stream::close);
    }

    @Override
    public void closed() {
        limit.cancel(false);
        next.ifPresent(ControlStream.Receiver::closed);
    }
}
