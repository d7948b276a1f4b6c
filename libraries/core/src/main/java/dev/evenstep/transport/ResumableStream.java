package dev.evenstep.transport;

import dev.evenstep.Bytes;
import dev.evenstep.Limits;
import dev.evenstep.protocol.Codec;
import dev.evenstep.protocol.ControlChannel;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message;
import dev.evenstep.protocol.Message.Ack;
import dev.evenstep.protocol.Message.Tunnelled;
import dev.evenstep.protocol.OutgoingMessage;
import dev.evenstep.protocol.Serializer;
import dev.evenstep.time.Nanos;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * A control stream that outlives its connections. Each end keeps what the other has not acknowledged, and sends it again
 * on the next connection, so no message is lost or doubled, and nothing above this has to know of a break.
 */
public final class ResumableStream implements ControlChannel {
    private static final long ACK_INTERVAL = Nanos.SECOND;
    private static final int MAX_BYTES = 48 << 20;
    private static final int MAX_QUEUED_BEFORE_DATAGRAM = 32 << 10;

    // What a kept message costs beside its bytes.
    private static final int OVERHEAD = 32;

    private final Queue<OutgoingMessage> unacknowledged = new ArrayDeque<>();

    /** The data of which chunks are unacknowledged, oldest first. */
    private final List<Bytes> sharedTransfers = new ArrayList<>();

    private long sharedBytes;
    private @Nullable ControlChannel channel;
    private long acknowledged;
    private long keptBytes;
    private long received;
    private long reported;
    private long wireBytes;
    private long ackAt;
    private boolean closed;

    public ResumableStream(@Nullable ControlChannel channel) {
        this.channel = channel;
    }

    /** All that another process needs to carry on from here. */
    public void serialize(Serializer io) throws MalformedException {
        acknowledged = io.number(acknowledged);
        received = io.number(received);
        var messages = new ArrayList<>(unacknowledged);
        io.elements(
                messages,
                Codec.BYTES.map(
                        bytes -> new OutgoingMessage.Encoded(bytes.toArray()), message -> Bytes.of(message.encode())));
        messages.subList(unacknowledged.size(), messages.size()).forEach(this::send);
    }

    /** For a room that has lost the stream: it counts on as if the other end had had all that was lost, and so had this one. */
    public void countFrom(long peerReceived, long peerSent) {
        acknowledged = peerReceived;
        received = peerSent;
    }

    /** How many messages have come, leaving out acks, datagrams and a connection's first. */
    public long received() {
        return received;
    }

    /** About how much it has sent, with the framing of each layer. */
    public long wireBytes() {
        return wireBytes;
    }

    public long unacknowledgedBytes() {
        return keptBytes;
    }

    /** How many messages it has been given. */
    public long sent() {
        return acknowledged + unacknowledged.size();
    }

    @Override
    public boolean isPeerAlive() {
        return channel != null && channel.isPeerAlive();
    }

    /** How many messages the other end has acknowledged. */
    public long acknowledged() {
        return acknowledged;
    }

    /**
     * The memory that this stream alone holds, which leaves out its {@link #sharedTransfers}. It includes what the connection
     * still queues for a peer that has acknowledged messages without reading them.
     */
    public long ownBytes() {
        return Math.max(keptBytes, channel == null ? 0 : channel.queuedBytes()) - sharedBytes;
    }

    /** The data that it keeps in memory, perhaps together with other streams. */
    public List<Bytes> sharedTransfers() {
        return sharedTransfers;
    }

    /** Whether the other end has stopped taking messages, and must be given up. */
    public boolean isOverfull() {
        return keptBytes > MAX_BYTES;
    }

    public boolean awaitsAck() {
        return !unacknowledged.isEmpty();
    }

    public boolean isAttached() {
        return channel != null;
    }

    /** Counts a message that has come, other than a datagram, and returns whether it is for the caller. */
    public boolean receive(Message message) throws MalformedException {
        if (message instanceof Ack ack) {
            acknowledge(ack.received());
            return false;
        }
        received++;
        return true;
    }

    /** The connection is gone. Messages wait for the next. */
    public void detach() {
        channel = null;
    }

    /** Goes on over {@code next}, to a peer that has had {@code peerReceived} messages. */
    public void attach(ControlChannel next, long peerReceived) throws MalformedException {
        acknowledge(peerReceived);
        channel = next;
        next.send(new Ack(received));
        reported = received;
        unacknowledged.forEach(next::send);
    }

    /** Sends a datagram if there is a connection that is not far behind, and otherwise loses it. */
    public void tunnel(byte[] datagram, int length) {
        if (channel != null && channel.queuedBytes() < MAX_QUEUED_BEFORE_DATAGRAM) {
            channel.send(new Tunnelled(Bytes.of(Arrays.copyOf(datagram, length))));
        }
    }

    /** Acknowledges what has come: once a second, or sooner if the sender may be waiting for that. Call it several times a second. */
    public void sendAckIfDue(long now) {
        if (reported != received
                && (now >= ackAt || received - reported >= RequestPacer.WINDOW / 2)
                && channel != null) {
            reported = received;
            ackAt = now + ACK_INTERVAL;
            wireBytes += FRAMING_BYTES;
            channel.send(new Ack(received));
        }
    }

    private void acknowledge(long count) throws MalformedException {
        if (count < acknowledged || count > sent()) {
            throw new MalformedException("an acknowledgement of messages that were not sent");
        }
        for (; acknowledged < count; acknowledged++) {
            OutgoingMessage message = unacknowledged.remove();
            keptBytes -= message.size() + OVERHEAD;
            if (message instanceof OutgoingMessage.SharedChunk chunk) {
                sharedBytes -= chunk.size();
                if (chunk.isLast()) {
                    sharedTransfers.remove(0);
                }
            }
        }
    }

    @Override
    public void send(byte[] message) {
        send(new OutgoingMessage.Encoded(message));
    }

    @Override
    public void send(OutgoingMessage message) {
        if (!closed && !isOverfull()) {
            unacknowledged.add(message);
            keptBytes += message.size() + OVERHEAD;
            wireBytes += message.size() + FRAMING_BYTES * (1L + message.size() / Limits.DATAGRAM_BYTES);
            if (message instanceof OutgoingMessage.SharedChunk chunk) {
                sharedBytes += chunk.size();
                if (chunk.offset() == 0) {
                    sharedTransfers.add(chunk.whole());
                }
            }
            if (channel != null) {
                channel.send(message);
            }
        }
    }

    @Override
    public void close() {
        closed = true;
        if (channel != null) {
            channel.close();
            channel = null;
        }
    }
}
