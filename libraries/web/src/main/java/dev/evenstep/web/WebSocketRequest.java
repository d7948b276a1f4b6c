package dev.evenstep.web;

import dev.evenstep.Delivery;
import dev.evenstep.Refusal;
import dev.evenstep.Transport;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message;
import dev.evenstep.protocol.MessageCodec;
import dev.evenstep.transport.CustomTransportDriver;
import dev.evenstep.transport.RoomConnection;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.teavm.jso.browser.Window;

/** Asks a host one thing, over a WebSocket that lasts for that one answer. It calls exactly one of its two callbacks. */
final class WebSocketRequest<M extends Message> {
    private static final int TIMEOUT_MILLIS = 10_000;

    private static final Refusal UNREACHABLE = new Refusal(
            Refusal.Reason.UNREACHABLE,
            "The host does not answer. Check that it is still running, and that you are on its network.");

    @FunctionalInterface
    interface Question {
        Message.FirstMessage message(boolean redirected);
    }

    private final Question question;
    private final Class<M> expected;
    private final Consumer<M> onAnswer;
    private final Consumer<Refusal> onRefusal;
    private int redirects;

    WebSocketRequest(Question question, Class<M> expected, Consumer<M> onAnswer, Consumer<Refusal> onRefusal) {
        this.question = question;
        this.expected = expected;
        this.onAnswer = onAnswer;
        this.onRefusal = onRefusal;
    }

    void send(HostUrl host) {
        new Exchange().start(host);
    }

    private void onMessage(byte[] bytes) {
        try {
            Message message = MessageCodec.decode(bytes);
            if (expected.isInstance(message)) {
                onAnswer.accept(expected.cast(message));
            } else if (message instanceof Message.Refused refused) {
                onRefusal.accept(refused.refusal());
            } else if (message instanceof Message.Redirect to && ++redirects <= HostUrl.MAX_REDIRECTS) {
                send(HostUrl.of(to));
            } else {
                throw new MalformedException("a message out of place");
            }
        } catch (MalformedException e) {
            onRefusal.accept(RoomConnection.unreadable(e));
        }
    }

    /** The question to one server. Whatever comes first ends it: an answer, the socket's end or the timeout. */
    private final class Exchange {
        private Transport.@Nullable Sender socket;

        void start(HostUrl host) {
            Runnable unanswered = () -> end(() -> onRefusal.accept(UNREACHABLE));
            socket = new WebSocketTransport(host)
                    .connect(CustomTransportDriver.sender(answer -> end(() -> onMessage(answer)), unanswered));
            socket.send(MessageCodec.encode(question.message(redirects > 0)), Delivery.RELIABLE);
            Window.setTimeout(unanswered::run, TIMEOUT_MILLIS);
        }

        private void end(Runnable outcome) {
            if (socket != null) {
                socket.close();
                socket = null;
                outcome.run();
            }
        }
    }
}
