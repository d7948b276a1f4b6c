package dev.evenstep.transport;

import dev.evenstep.Bytes;
import dev.evenstep.Delivery;
import dev.evenstep.Refusal;
import dev.evenstep.Transport;
import dev.evenstep.protocol.ControlChannel;
import dev.evenstep.protocol.Message;
import dev.evenstep.protocol.Message.Tunnelled;
import dev.evenstep.protocol.MessageCodec;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Drives a client over a {@link Transport}. */
public class CustomTransportDriver implements ClientIoDriver {
    private static final Refusal CLOSED =
            new Refusal(Refusal.Reason.HOST_LOST, "The connection to the room has closed.");

    private final Transport transport;
    private final Bytes token;
    private final ReceiveQueue received;
    private final BiFunction<String, Bytes, Optional<String>> reports;
    private @Nullable ControlChannel channel;

    /** {@code received} has the clock. {@code token} and {@code reports} are as {@link #token} and {@link #saveReport}. */
    public CustomTransportDriver(
            Transport transport,
            ReceiveQueue received,
            Bytes token,
            BiFunction<String, Bytes, Optional<String>> reports) {
        this.transport = transport;
        this.received = received;
        this.token = token;
        this.reports = reports;
    }

    /** The engine's view of one direction of a transport's connection. */
    public static ControlChannel channelTo(Transport.Sender sender) {
        return new ControlChannel() {
            private boolean closed;

            @Override
            public void send(byte[] message) {
                send(message, Delivery.RELIABLE);
            }

            @Override
            public void send(Message message) {
                boolean mayBeLost = message instanceof Tunnelled;
                send(MessageCodec.encode(message), mayBeLost ? Delivery.UNRELIABLE : Delivery.RELIABLE);
            }

            private void send(byte[] message, Delivery delivery) {
                if (!closed) {
                    sender.send(message, delivery);
                }
            }

            @Override
            public void close() {
                if (!closed) {
                    closed = true;
                    sender.close();
                }
            }
        };
    }

    public static Transport.Sender sender(Consumer<byte[]> send, Runnable close) {
        return new Transport.Sender() {
            @Override
            public void send(byte[] message, Delivery delivery) {
                send.accept(message);
            }

            @Override
            public void close() {
                close.run();
            }
        };
    }

    @Override
    public ControlChannel dial() {
        ReceiveQueue.Slot slot = received.open();
        Optional.ofNullable(channel).ifPresent(ControlChannel::close);
        channel = channelTo(transport.connect(sender(slot::message, () -> slot.close(CLOSED, false))));
        return channel;
    }

    @Override
    public Optional<String> saveReport(String name, Bytes content) {
        return reports.apply(name, content);
    }

    @Override
    public Bytes token() {
        return token;
    }

    @Override
    public long poll(Inbox inbox) {
        return received.poll(inbox);
    }

    @Override
    public long now() {
        return received.now();
    }

    @Override
    public void close() {
        Optional.ofNullable(channel).ifPresent(ControlChannel::close);
    }
}
