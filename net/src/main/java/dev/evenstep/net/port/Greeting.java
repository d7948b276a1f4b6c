package dev.evenstep.net.port;

import dev.evenstep.Refusal;
import dev.evenstep.wire.Malformed;
import dev.evenstep.wire.Message;
import dev.evenstep.wire.Message.Refused;
import dev.evenstep.wire.Messages;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Future;

/** Waits a limited time for a stream's first message, which decides who hears the rest. */
public final class Greeting implements ControlStream.Receiver {
    private final Router router;
    private final PeerLine stream;
    private final Future<?> limit;
    private boolean greeted;
    private Optional<ControlStream.Receiver> next = Optional.empty();

    /** Decides what becomes of a stream. */
    @FunctionalInterface
    public interface Router {
        /** Returns who gets this message and the later ones, or answers and returns nobody, which closes the stream. */
        Optional<ControlStream.Receiver> route(PeerLine stream, Message first);
    }

    /** For the stream's own loop. */
    public Greeting(Loop loop, PeerLine stream, Duration patience, Router router) {
        this.stream = stream;
        this.router = router;
        limit = loop.timer(patience.toNanos(), stream::cut);
    }

    @Override
    public void message(byte[] bytes) {
        if (!greeted) {
            greeted = true;
            limit.cancel(false);
            try {
                next = router.route(stream, Messages.decode(bytes));
            } catch (Malformed e) {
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
