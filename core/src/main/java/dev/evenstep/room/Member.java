package dev.evenstep.room;

import dev.evenstep.Bytes;
import dev.evenstep.Limits;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.ByteWriter;
import dev.evenstep.protocol.ChunkedTransfer;
import dev.evenstep.protocol.ControlChannel;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message;
import dev.evenstep.protocol.Message.Chunk;
import dev.evenstep.protocol.Message.Hash;
import dev.evenstep.protocol.Message.TransferKind;
import dev.evenstep.protocol.Message.Tunnelled;
import dev.evenstep.protocol.Message.Welcome;
import dev.evenstep.protocol.MessageCodec;
import dev.evenstep.time.IdleTimer;
import dev.evenstep.time.Nanos;
import dev.evenstep.time.TokenBucket;
import dev.evenstep.transport.DatagramLink;
import dev.evenstep.transport.ResumableStream;
import java.security.MessageDigest;
import java.util.List;
import java.util.OptionalInt;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The room's record of a client that it has let in. It outlives that client's connections, and even its process. */
final class Member {
    private static final long OFFLINE_AFTER = Nanos.SECOND;
    private static final long DORMANT_AFTER = 2 * Nanos.SECOND;
    private static final int BURST_SECONDS = 10;

    // A member that is catching up sends the hashes of up to a second of ticks in every frame.
    private static final int HASHES_A_SECOND = 1000;
    private static final int HASH_BURST = 100_000;

    final int id;
    final String name;
    final String identity;
    final Bytes token;
    final boolean local;

    /** What a kick bans. See {@link BanList#idsOf}. */
    final List<Bytes> ids;

    final MemberMemoryUsage memory;

    /** False until it has said that it is ready, or has been in a match. */
    boolean hasSettledIn;

    /** Runs while it owes an acknowledgement and gives none. */
    private final IdleTimer unacknowledged = new IdleTimer();

    private long acknowledged;

    /** Runs from its latest datagram. */
    final IdleTimer idleTimer = new IdleTimer();

    final TokenBucket reliableNotes = new TokenBucket();
    /** Each has the others send probes wherever this member says. */
    final TokenBucket peerIntroducer = new TokenBucket();

    final TokenBucket unreliableNotes = new TokenBucket();
    final ChunkedTransfer setupChunks = new ChunkedTransfer();

    private final TokenBucket messages = new TokenBucket();
    private final TokenBucket hashes = new TokenBucket();
    private final TokenBucket bytes = new TokenBucket();
    private final TokenBucket datagrams = new TokenBucket();
    private final TokenBucket returns = new TokenBucket();
    private final TokenBucket tunnelled = new TokenBucket();

    ResumableStream stream;
    DatagramLink link;

    /** The keys that it will have at the next server, once the room is packed. */
    @Nullable
    Welcome nextKeys;

    /** The first link that its present process was given. */
    int process;

    List<String> seatNames = List.of();
    List<Integer> seats = List.of();
    OptionalInt delay = OptionalInt.empty();
    Bytes setup = Bytes.EMPTY;
    int readyFor = -1;
    /** Null unless it has opted in to direct paths. */
    PeerIntroducer.@Nullable PeerCandidates candidates;

    /** Its place in the running match; null between matches, and once its own game has failed. */
    @Nullable
    MatchParticipant participant;

    /** The same, if the match has views. */
    @Nullable
    ReplicationChannel views;

    /** The running match has let it simulate, so its views and checkpoints do not count against its allowance. */
    boolean isOrWasAuthority;

    /** Set while it has not been heard since a match that it was in, or since the room moved. It is then given as long as in a match. */
    boolean missedSinceMatch;

    /** What the lobby shows. */
    int pingMillis;

    boolean online = true;

    Member(
            String name,
            Bytes token,
            List<Bytes> ids,
            AuthResult pass,
            ResumableStream stream,
            Welcome keys,
            RandomGenerator random) {
        id = keys.member();
        this.name = name;
        this.token = token;
        local = pass.local();
        this.ids = ids;
        memory = new MemberMemoryUsage(pass.memory());
        identity = pass.identity();
        this.stream = stream;
        link = DatagramLink.toMember(keys, stream, random);
        process = keys.link();
    }

    void pack(ByteWriter out, RandomGenerator random) {
        nextKeys = new Welcome(id, random.nextInt(), JoinHandler.newKey(random), JoinHandler.newKey(random));
        out.bytes(Bytes.of(MessageCodec.encode(nextKeys)))
                .text(name)
                .bytes(token)
                .list(ids, ByteWriter::bytes)
                .text(identity);
        stream.pack(out);
        out.i32(process)
                .list(seatNames, ByteWriter::text)
                .list(seats, (to, seat) -> to.varint(seat))
                .signed(delay.orElse(-1))
                .bytes(setup);
        out.signed(readyFor).bool(isOrWasAuthority).varint(pingMillis).bool(online);
        setupChunks.pack(out);
    }

    /** Its next keys follow all that was in its stream, just where the room that it left has sent them. */
    static Member unpack(ByteReader in, JoinHandler joinHandler, RoomEnvironment environment, RandomGenerator random)
            throws MalformedException {
        if (!(MessageCodec.decode(in.bytes(Limits.MESSAGE_BYTES).toArray()) instanceof Welcome promised)) {
            throw new MalformedException("a member without keys");
        }
        Welcome keys = joinHandler.claim(promised.link()) ? promised : joinHandler.welcome(promised.member());
        var member = new Member(
                in.text(Limits.NAME_CHARACTERS),
                in.bytes(MessageCodec.KEY_BYTES),
                BanList.unpackIds(in),
                AuthResult.verified(in.text(Limits.IDENTITY_CHARACTERS), "")
                        .chargedTo(environment.memberMemory(keys.member())),
                ResumableStream.unpack(in),
                keys,
                random);
        member.process = in.i32();
        member.seatNames = in.list(Limits.LOG_SEATS, i -> i.text(Limits.NAME_CHARACTERS));
        member.seats = in.list(Limits.LOG_SEATS, ByteReader::varint);
        int delay = (int) in.signed();
        member.delay = delay < 0 ? OptionalInt.empty() : OptionalInt.of(delay);
        member.setup = in.bytes(Limits.SETUP_BYTES);
        member.readyFor = (int) in.signed();
        member.isOrWasAuthority = in.bool();
        member.pingMillis = in.varint();
        member.online = in.bool();
        member.setupChunks.unpack(in);
        member.missedSinceMatch = true;
        member.hasSettledIn = true;
        Stream.of(promised, keys).distinct().forEach(member::send);
        return member;
    }

    /** Whether a match gives its link packets to ride on. */
    boolean isInMatch() {
        return participant != null || views != null;
    }

    /** A member that has been silent for long gets only pings, until it is heard again. */
    boolean isDormant() {
        return idleTimer.nanos() >= DORMANT_AFTER;
    }

    /** How long it has owed an acknowledgement without giving any. Call it several times a second. */
    long nanosWithoutAcknowledging(long now) {
        if (!stream.awaitsAck() || stream.acknowledged() != acknowledged) {
            acknowledged = stream.acknowledged();
            unacknowledged.reset();
        }
        return unacknowledged.nanos(now);
    }

    /** Gives its place to a new process, whose stream starts from nothing. */
    void restart(ControlChannel line, Welcome keys, RandomGenerator random) {
        stream.close();
        stream = new ResumableStream(line);
        link = DatagramLink.toMember(keys, stream, random);
        process = keys.link();
        // The new process may have chosen otherwise.
        candidates = null;
        idleTimer.reset();
        unacknowledged.reset();
    }

    boolean hasToken(Bytes given) {
        return MessageDigest.isEqual(token.toArray(), given.toArray());
    }

    /** Charges it for a message. Hashes and snapshots are what the room asks for, and have bounds of their own. */
    boolean maySend(Message message, int size, MemberLimits allowance, long now) {
        if (local) {
            return true;
        } else if (message instanceof Tunnelled) {
            return tunnelled.tryConsume(
                    1, (double) BURST_SECONDS * allowance.datagramsPerSecond(), allowance.datagramsPerSecond(), now);
        } else if ((isOrWasAuthority && message instanceof Chunk large && large.transferKind() != TransferKind.SETUP)
                || (participant != null
                        && (message instanceof Hash
                                || (participant.wasDonor
                                        && message instanceof Chunk chunk
                                        && chunk.transferKind() == TransferKind.STATE)))) {
            return hashes.tryConsume(1 + size / 1024, HASH_BURST, HASHES_A_SECOND, now);
        }
        // The bursts have room for both kinds of setup bytes at once.
        return messages.tryConsume(
                        1,
                        200 + (double) BURST_SECONDS * allowance.messagesPerSecond(),
                        allowance.messagesPerSecond(),
                        now)
                && bytes.tryConsume(size, 3 * Limits.SETUP_BYTES, allowance.bytesPerSecond(), now);
    }

    /** Each return may have the room send a great deal again. */
    boolean mayReturn(long now) {
        return local || returns.tryConsume(1, 10, 0.5, now);
    }

    boolean maySendDatagram(MemberLimits allowance, long now) {
        return local
                || datagrams.tryConsume(1, 2.0 * allowance.datagramsPerSecond(), allowance.datagramsPerSecond(), now);
    }

    void send(Message message) {
        stream.send(message);
    }

    /** The name on one of its seats. */
    String nameOn(int seat) {
        int index = seats.indexOf(seat);
        String given = index < seatNames.size() ? seatNames.get(index) : "";
        return !given.isEmpty() ? given : index == 0 ? name : numbered(seat);
    }

    static String numbered(int seat) {
        return "Player " + (seat + 1);
    }

    /** Updates what the lobby shows, and says whether a player has changed by enough to be worth a message. */
    boolean refresh() {
        double rtt = link.roundTrip().nanos();
        int measured = rtt == 0 ? pingMillis : (int) Math.round(rtt / Nanos.MILLI);
        // In a match the stream is kept silent, unless the link has really changed. With views no other member's timing
        // depends on it, and a hundred may have to be told.
        int margin =
                views != null ? 50 + pingMillis / 2 : participant != null ? 5 + pingMillis / 4 : 2 + pingMillis / 10;
        boolean heard = idleTimer.nanos() < OFFLINE_AFTER;
        boolean changed = heard != online || Math.abs(measured - pingMillis) > margin;
        if (changed) {
            pingMillis = measured;
            online = heard;
        }
        return changed && !seats.isEmpty();
    }
}
