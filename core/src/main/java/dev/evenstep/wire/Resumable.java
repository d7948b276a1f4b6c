package dev.evenstep.wire;

import dev.evenstep.Bytes;
import dev.evenstep.Limits;
import dev.evenstep.wire.Message.Beat;
import dev.evenstep.wire.Message.Tunnelled;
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
public final class Resumable implements Line {
    private static final long BEAT = Nanos.SECOND;
    private static final int MOST_BYTES = 48 << 20;
    private static final int MAX_QUEUED_BEFORE_DATAGRAM = 32 << 10;

    // What a kept message costs beside its bytes.
    private static final int OVERHEAD = 32;

    // The most that the WebSocket, TLS, TCP and IPv6 add to a message that fits one segment.
    private static final int FRAMING = 100;

    private final Queue<Outgoing> unacknowledged = new ArrayDeque<>();

    /** The cargo of which chunks are unacknowledged, oldest first. */
    private final List<Bytes> sharedCargo = new ArrayList<>();

    private long sharedBytes;
    private @Nullable Line line;
    private long acknowledged;
    private long keptBytes;
    private long received;
    private long told;
    private long wireBytes;
    private long beatAt;
    private boolean closed;

    public Resumable(@Nullable Line line) {
        this.line = line;
    }

    /** Writes all that another process needs to carry on from here. */
    public void pack(Writer out) {
        out.varint(acknowledged)
                .varint(received)
                .list(List.copyOf(unacknowledged), (to, message) -> to.bytes(Bytes.of(message.encode())));
    }

    public static Resumable unpack(Reader in) throws Malformed {
        var stream = new Resumable(null);
        stream.acknowledged = in.varlong(Long.MAX_VALUE);
        stream.received = in.varlong(Long.MAX_VALUE);
        in.list(Integer.MAX_VALUE, i -> i.bytes(Limits.MESSAGE_BYTES))
                .forEach(message -> stream.send(message.toArray()));
        return stream;
    }

    /** How many messages have come, leaving out beats, datagrams and a connection's first. */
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

    /** How many messages the other end has acknowledged. */
    public long acknowledged() {
        return acknowledged;
    }

    /**
     * The memory that this stream alone holds, which leaves out its {@link #sharedCargo}. It includes what the connection
     * still queues for a peer that has acknowledged messages without reading them.
     */
    public long ownBytes() {
        return Math.max(keptBytes, line == null ? 0 : line.queuedBytes()) - sharedBytes;
    }

    /** The cargo that it keeps in memory, perhaps together with other streams. */
    public List<Bytes> sharedCargo() {
        return sharedCargo;
    }

    /** Whether the other end has stopped taking messages, and must be given up. */
    public boolean isOverfull() {
        return keptBytes > MOST_BYTES;
    }

    public boolean awaitsBeat() {
        return !unacknowledged.isEmpty();
    }

    public boolean isAttached() {
        return line != null;
    }

    /** Counts a message that has come, and returns whether it is for the caller. */
    public boolean receive(Message message) throws Malformed {
        if (message instanceof Beat beat) {
            acknowledge(beat.received());
            return false;
        }
        received += message instanceof Tunnelled ? 0 : 1;
        return true;
    }

    /** The connection is gone. Messages wait for the next. */
    public void detach() {
        line = null;
    }

    /** Goes on over {@code next}, to a peer that has had {@code peerReceived} messages. */
    public void attach(Line next, long peerReceived) throws Malformed {
        acknowledge(peerReceived);
        line = next;
        next.send(new Beat(received));
        told = received;
        unacknowledged.forEach(next::send);
    }

    /** Sends a datagram if there is a connection that is not far behind, and otherwise loses it. */
    public void tunnel(byte[] datagram, int length) {
        if (line != null && line.queuedBytes() < MAX_QUEUED_BEFORE_DATAGRAM) {
            line.send(new Tunnelled(Bytes.of(Arrays.copyOf(datagram, length))));
        }
    }

    /** Acknowledges what has come, once a second at most. Call it several times a second. */
    public void beat(long now) {
        if (told != received && now >= beatAt && line != null) {
            told = received;
            beatAt = now + BEAT;
            wireBytes += FRAMING;
            line.send(new Beat(received));
        }
    }

    private void acknowledge(long count) throws Malformed {
        if (count < acknowledged || count > acknowledged + unacknowledged.size()) {
            throw new Malformed("an acknowledgement of messages that were not sent");
        }
        for (; acknowledged < count; acknowledged++) {
            Outgoing message = unacknowledged.remove();
            keptBytes -= message.size() + OVERHEAD;
            if (message instanceof Outgoing.SharedChunk chunk) {
                sharedBytes -= chunk.size();
                if (chunk.isLast()) {
                    sharedCargo.remove(0);
                }
            }
        }
    }

    @Override
    public void send(byte[] message) {
        send(new Outgoing.Encoded(message));
    }

    @Override
    public void send(Outgoing message) {
        if (!closed && !isOverfull()) {
            unacknowledged.add(message);
            keptBytes += message.size() + OVERHEAD;
            wireBytes += message.size() + FRAMING * (1L + message.size() / Limits.DATAGRAM_BYTES);
            if (message instanceof Outgoing.SharedChunk chunk) {
                sharedBytes += chunk.size();
                if (chunk.offset() == 0) {
                    sharedCargo.add(chunk.whole());
                }
            }
            if (line != null) {
                line.send(message);
            }
        }
    }

    @Override
    public void close() {
        closed = true;
        if (line != null) {
            line.close();
            line = null;
        }
    }
}
