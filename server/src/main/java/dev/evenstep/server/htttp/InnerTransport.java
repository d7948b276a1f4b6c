package dev.evenstep.server.htttp;

import dev.evenstep.Bytes;
import dev.evenstep.Refusal;
import dev.evenstep.RoomCode;
import dev.evenstep.Stats;
import dev.evenstep.client.Transport;
import dev.evenstep.link.DataPath;
import dev.evenstep.net.port.Lines;
import dev.evenstep.net.port.Mailbox;
import dev.evenstep.wire.Line;
import dev.evenstep.wire.Malformed;
import dev.evenstep.wire.Message;
import dev.evenstep.wire.Message.Create;
import dev.evenstep.wire.Message.Created;
import dev.evenstep.wire.Message.Refused;
import dev.evenstep.wire.Messages;
import java.net.InetSocketAddress;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Carries a guest's messages and datagrams to the server that it runs in, under the address of its script. */
final class InnerTransport implements Transport {
    private static final SecureRandom RANDOM = new SecureRandom();
    private static final Refusal CLOSED = new Refusal(Refusal.Reason.HOST_LOST, "The room has closed.");

    private final Venue venue;
    private final InetSocketAddress peer;
    private final byte[] token = new byte[Messages.KEY_BYTES];
    private final Mailbox mailbox = new Mailbox();
    private final DataPath toGuest = (datagram, length) -> mailbox.datagram(path(), Arrays.copyOf(datagram, length));
    private final DataPath toRoom = this::send;
    private @Nullable Line line;

    InnerTransport(Venue venue, InetSocketAddress peer) {
        this.venue = venue;
        this.peer = peer;
        RANDOM.nextBytes(token);
    }

    /** Asks for a room. The result gives its code once there is one, or throws a {@link Rejection}. */
    Supplier<Optional<RoomCode>> create(Create create) {
        var answer = new CompletableFuture<byte[]>();
        venue.dial(peer, Lines.of(answer::complete, () -> answer.complete(Messages.encode(new Refused(CLOSED)))))
                .send(create);
        return () -> answer.isDone() ? Optional.of(code(answer.join())) : Optional.empty();
    }

    private static RoomCode code(byte[] answer) {
        try {
            Message message = Messages.decode(answer);
            if (message instanceof Refused refused) {
                throw Rejection.of(refused.refusal());
            }
            return ((Created) message).code();
        } catch (Malformed e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public Line dial() {
        close();
        Mailbox.Slot slot = mailbox.open();
        line = venue.dial(peer, Lines.of(slot::message, () -> slot.close(CLOSED, true)));
        return line;
    }

    private void send(byte[] datagram, int length) {
        venue.datagram(toGuest, Arrays.copyOf(datagram, length));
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
    public DataPath path() {
        return toRoom;
    }

    @Override
    public long poll(Inbox inbox) {
        return mailbox.poll(inbox);
    }

    @Override
    public Stats.Traffic traffic() {
        return Stats.Traffic.NONE;
    }
}
