package dev.evenstep.net.host;

import dev.evenstep.Refusal;
import dev.evenstep.net.RefusedException;
import dev.evenstep.net.netty.ControlStream.Receiver;
import dev.evenstep.net.netty.InboundConnection;
import dev.evenstep.net.netty.IoLoop;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message;
import dev.evenstep.protocol.Message.FirstMessage;
import dev.evenstep.protocol.Message.ForeignHello;
import dev.evenstep.protocol.Message.Refused;
import dev.evenstep.protocol.MessageCodec;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Future;

/** Waits a limited time for a stream's first message, which decides who hears the rest. */
public final class FirstMessageRouter implements Receiver {
    /** Decides what becomes of a stream. */
    public interface Router {
        /** Returns who gets this message and the later ones, or answers and returns nobody, which closes the stream. */
        Optional<Receiver> route(InboundConnection stream, FirstMessage first) throws RefusedException;

        default void onRefused(InboundConnection stream, Refusal why) {}
    }

    private final Router router;
    private final InboundConnection stream;
    private final Future<?> limit;
    private boolean routed;
    private Optional<Receiver> next = Optional.empty();

    /** For the stream's own loop. */
    public FirstMessageRouter(IoLoop loop, InboundConnection stream, Duration timeout, Router router) {
        this.stream = stream;
        this.router = router;
        limit = loop.timer(timeout.toNanos(), stream::cut);
    }

    @Override
    public void message(byte[] bytes) {
        if (!routed) {
            routed = true;
            limit.cancel(false);
            try {
                next = router.route(stream, decode(bytes));
            } catch (RefusedException e) {
                router.onRefused(stream, e.refusal());
                stream.send(new Refused(e.refusal()));
            }
        }
        next.ifPresentOrElse(receiver -> receiver.message(bytes), stream::close);
    }

    private static FirstMessage decode(byte[] bytes) throws RefusedException {
        try {
            Message message = MessageCodec.decode(bytes);
            if (message instanceof FirstMessage first) {
                return first;
            } else if (message instanceof ForeignHello foreign) {
                throw new RefusedException(foreign.refusal());
            }
            throw new MalformedException("a message before the hello");
        } catch (MalformedException e) {
            String message = "The host could not read this client's message: " + e.getMessage();
            throw new RefusedException(Refusal.Reason.BAD_MESSAGE, message);
        }
    }

    @Override
    public void closed() {
        limit.cancel(false);
        next.ifPresent(Receiver::closed);
    }
}
