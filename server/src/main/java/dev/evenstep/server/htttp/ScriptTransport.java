package dev.evenstep.server.htttp;

import dev.evenstep.Bytes;
import dev.evenstep.Refusal;
import dev.evenstep.RoomCode;
import dev.evenstep.Stats;
import dev.evenstep.client.Transport;
import dev.evenstep.net.port.ControlChannelAdapter;
import dev.evenstep.net.port.ReceiveQueue;
import dev.evenstep.protocol.ControlChannel;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message;
import dev.evenstep.protocol.Message.Create;
import dev.evenstep.protocol.Message.Created;
import dev.evenstep.protocol.Message.Refused;
import dev.evenstep.protocol.MessageCodec;
import dev.evenstep.transport.DatagramPath;
import java.net.InetSocketAddress;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Carries a guest's messages and datagrams to the server that it runs in, under the address of its script. */
final class ScriptTransport implements Transport {
    private static final SecureRandom RANDOM = new SecureRandom();
    private static final Refusal CLOSED = new Refusal(Refusal.Reason.HOST_LOST, "The room has closed.");

    private final RoomConnector server;
    private final InetSocketAddress peer;
    private final byte[] token = new byte[MessageCodec.KEY_BYTES];
    private final ReceiveQueue receiveQueue = new ReceiveQueue();
    private final DatagramPath toGuest =
            (datagram, length) -> receiveQueue.datagram(path(), Arrays.copyOf(datagram, length));
    private final DatagramPath toRoom = this::send;
    private @Nullable ControlChannel line;

    ScriptTransport(RoomConnector server, InetSocketAddress peer) {
        this.server = server;
        this.peer = peer;
        RANDOM.nextBytes(token);
    }

    /** Asks for a room. The result gives its code once there is one, or throws a {@link RequestRejection}. */
    Supplier<Optional<RoomCode>> create(Create create) {
        var answer = new CompletableFuture<byte[]>();
        server.dial(
                        peer,
                        ControlChannelAdapter.of(
                                answer::complete, () -> answer.complete(MessageCodec.encode(new Refused(CLOSED)))))
                .send(create);
        return () -> answer.isDone() ? Optional.of(code(answer.join())) : Optional.empty();
    }

    private static RoomCode code(byte[] answer) {
        try {
            Message message = MessageCodec.decode(answer);
            if (message instanceof Refused refused) {
                throw RequestRejection.of(refused.refusal());
            }
            return ((Created) message).code();
        } catch (MalformedException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public ControlChannel dial() {
        close();
        ReceiveQueue.Slot slot = receiveQueue.open();
        line = server.dial(peer, ControlChannelAdapter.of(slot::message, () -> slot.close(CLOSED, true)));
        return line;
    }

    private void send(byte[] datagram, int length) {
        server.datagram(toGuest, Arrays.copyOf(datagram, length));
    }

    @Override
    public Bytes token() {
        return Bytes.of(token);
    }

    /** Nobody who only connects may make the server write files. */
    @Override
    public Optional<String> keep(String name, Bytes content) {
        return Optional.empty();
    }

    @Override
    public void close() {
        if (line != null) {
            line.close();
        }
    }

    @Override
    public DatagramPath path() {
        return toRoom;
    }

    @Override
    public long poll(Inbox inbox) {
        return receiveQueue.poll(inbox);
    }

    @Override
    public Stats.Traffic traffic() {
        return Stats.Traffic.NONE;
    }
}
