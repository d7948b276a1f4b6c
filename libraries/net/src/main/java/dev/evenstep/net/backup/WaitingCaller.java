package dev.evenstep.net.backup;

import dev.evenstep.Refusal;
import dev.evenstep.net.netty.ControlStream.Receiver;
import dev.evenstep.net.netty.InboundConnection;
import dev.evenstep.protocol.Message.Refused;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** A connection to a room that has not been taken over yet. It keeps what the caller has sent, for the room. */
final class WaitingCaller implements Receiver {
    /** A caller that has had no answer has sent its first message, and perhaps a goodbye. */
    private static final int MAX_MESSAGES = 2;

    private final InboundConnection stream;
    private final Supplier<Receiver> route;
    private final Consumer<WaitingCaller> onGone;
    private final List<byte[]> messages = new ArrayList<>();

    private boolean waiting = true;
    private Optional<Receiver> next = Optional.empty();

    WaitingCaller(InboundConnection stream, Supplier<Receiver> route, Consumer<WaitingCaller> onGone) {
        this.stream = stream;
        this.route = route;
        this.onGone = onGone;
    }

    boolean isWaiting() {
        return waiting;
    }

    /** Goes on as if it had called only now. */
    void proceed() {
        waiting = false;
        Receiver receiver = route.get();
        next = Optional.of(receiver);
        messages.forEach(receiver::message);
        messages.clear();
    }

    void refuse(Refusal why) {
        waiting = false;
        stream.send(new Refused(why));
        stream.close();
    }

    @Override
    public void message(byte[] bytes) {
        if (!waiting) {
            next.ifPresent(receiver -> receiver.message(bytes));
        } else if (messages.size() < MAX_MESSAGES) {
            messages.add(bytes);
        } else {
            stream.cut();
        }
    }

    @Override
    public void closed() {
        waiting = false;
        onGone.accept(this);
        next.ifPresent(Receiver::closed);
    }
}
