package dev.evenstep.lobby;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Bytes;
import dev.evenstep.Limits;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.ByteWriter;
import dev.evenstep.protocol.ChunkedTransfer;
import dev.evenstep.protocol.Codec;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message.RateLimits;
import dev.evenstep.protocol.Message.Welcome;
import dev.evenstep.protocol.MessageCodec;
import dev.evenstep.protocol.Serializer;
import dev.evenstep.time.IdleTimer;
import dev.evenstep.time.Nanos;
import dev.evenstep.transport.DatagramLink;
import dev.evenstep.transport.ResumableStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The room's end of the control stream and the datagram link to one process of a member. It outlives any one TCP connection. */
public final class MemberConnection {
    private static final long DORMANT_AFTER = 2 * Nanos.SECOND;

    private final ResumableStream stream;
    private final DatagramLink link;

    /** The id of the first link that the process was given, by which it names itself when it resumes. */
    private final int processId;

    /** Runs from its latest datagram. */
    private final IdleTimer silence = new IdleTimer();

    /** Runs while it owes an acknowledgement and gives none. */
    private final IdleTimer withoutAck = new IdleTimer();

    /** Setup bytes or a command that it is in the middle of sending. */
    private final ChunkedTransfer upload = new ChunkedTransfer();

    private long acknowledged;

    /** What the member keeps its requests to. Null if another room has told it. */
    private @Nullable RateLimits toldLimits = RateLimits.DEFAULT;

    /** The keys that it will have at the next server, once the room is packed. */
    private @Nullable Welcome nextKeys;

    MemberConnection(ResumableStream stream, DatagramLink link, int processId) {
        this.stream = stream;
        this.link = link;
        this.processId = processId;
    }

    public ResumableStream stream() {
        return stream;
    }

    DatagramLink link() {
        return link;
    }

    boolean isOfProcess(int id) {
        return id == processId;
    }

    public IdleTimer silence() {
        return silence;
    }

    public ChunkedTransfer upload() {
        return upload;
    }

    /** Tells the member of the limits on its requests, unless it knows them. */
    public void tell(MemberLimits limits) {
        int messages = limits.messagesPerSecond();
        if (toldLimits == null
                || toldLimits.messagesPerSecond() != messages
                || toldLimits.bytesPerSecond() != limits.bytesPerSecond()) {
            toldLimits = new RateLimits(messages, limits.bytesPerSecond());
            stream.send(toldLimits);
        }
    }

    /** A member that has been silent for long gets only pings, until it is heard again. */
    public boolean isDormant() {
        return silence.nanos() >= DORMANT_AFTER;
    }

    /** How long it has owed an acknowledgement without giving any. Call it several times a second. */
    public long nanosWithoutAck(long now) {
        if (!stream.awaitsAck() || stream.acknowledged() != acknowledged) {
            acknowledged = stream.acknowledged();
            withoutAck.reset();
        }
        return withoutAck.nanos(now);
    }

    /** For a room that moves. Writing a connection also makes its keys for the next server. */
    static Codec<MemberConnection> codec(int memberId, LinkAllocator links) {
        return new Codec<>((out, connection) -> connection.write(out, memberId, links), in -> read(in, links));
    }

    private void write(ByteWriter out, int memberId, LinkAllocator links) {
        nextKeys = new Welcome(memberId, links.randomId(), links.newKey(), links.newKey());
        Serializer.write(out.bytes(Bytes.of(MessageCodec.encode(nextKeys))), stream::serialize);
        Serializer.write(out.bool(link.isTunnelOnly()).i32(processId), upload::serialize);
    }

    /** Once it has been written: gives the member its keys for the next server. */
    public void sendNextKeys() {
        stream.send(requireNonNull(nextKeys));
    }

    /** The promised keys follow all that was in the stream, as at the room that was left. If their link's id is taken, others follow them. */
    private static MemberConnection read(ByteReader in, LinkAllocator links) throws MalformedException {
        if (!(MessageCodec.decode(in.bytes(Limits.MESSAGE_BYTES).toArray()) instanceof Welcome promised)) {
            throw new MalformedException("a member without keys");
        }
        Welcome keys = links.claim(promised.link()) ? promised : links.newLink(promised.member());
        var stream = new ResumableStream(null);
        stream.serialize(Serializer.reading(in));
        Stream.of(promised, keys).distinct().forEach(stream::send);
        var connection = new MemberConnection(stream, links.open(keys, in.bool(), stream), in.i32());
        connection.upload.serialize(Serializer.reading(in));
        connection.toldLimits = null;
        return connection;
    }
}
