package dev.evenstep.room;

import dev.evenstep.Bytes;
import dev.evenstep.Limits;
import dev.evenstep.link.Link;
import dev.evenstep.link.Silence;
import dev.evenstep.wire.Chunks;
import dev.evenstep.wire.Line;
import dev.evenstep.wire.Malformed;
import dev.evenstep.wire.Message;
import dev.evenstep.wire.Message.Cargo;
import dev.evenstep.wire.Message.Chunk;
import dev.evenstep.wire.Message.Hash;
import dev.evenstep.wire.Message.Tunnelled;
import dev.evenstep.wire.Message.Welcome;
import dev.evenstep.wire.Messages;
import dev.evenstep.wire.Nanos;
import dev.evenstep.wire.Reader;
import dev.evenstep.wire.Resumable;
import dev.evenstep.wire.Writer;
import java.security.MessageDigest;
import java.util.List;
import java.util.OptionalInt;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The room's record of a client that it has let in. It outlives that client's connections, and even its process. */
final class Member {
    private static final long OFFLINE = Nanos.SECOND;
    private static final long DORMANT = 2 * Nanos.SECOND;
    private static final int BURST_SECONDS = 10;

    // A member that is catching up sends the hashes of up to a second of ticks in every frame.
    private static final int HASHES_A_SECOND = 1000;
    private static final int HASH_BURST = 100_000;

    final int id;
    final String name;
    final String identity;
    final Bytes token;
    final boolean local;

    /** What a kick bans. See {@link Bans#idsOf}. */
    final List<Bytes> ids;

    final MemberMemory memory;

    /** False until it has said that it is ready, or has been in a match. */
    boolean hasSettledIn;

    /** Runs while it owes an acknowledgement and gives none. */
    private final Silence unacknowledged = new Silence();

    private long acknowledged;

    /** Runs from its latest datagram. */
    final Silence silence = new Silence();

    final Budget reliableNotes = new Budget();
    /** Each has the others send probes wherever this member says. */
    final Budget introductions = new Budget();

    final Budget unreliableNotes = new Budget();
    final Chunks setupChunks = new Chunks();

    private final Budget messages = new Budget();
    private final Budget hashes = new Budget();
    private final Budget bytes = new Budget();
    private final Budget datagrams = new Budget();
    private final Budget returns = new Budget();
    private final Budget tunnelled = new Budget();

    Resumable stream;
    Link link;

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
    Introductions.@Nullable Card card;

    /** Its place in the running match; null between matches, and once its own game has failed. */
    @Nullable
    Entrant entrant;

    /** The same, if the match has views. */
    @Nullable
    ViewFeed views;

    /** The running match has let it simulate, so its views and checkpoints do not count against its allowance. */
    boolean isOrWasAuthority;

    /** Set while it has not been heard since a match that it was in, or since the room moved. That earns it a match's patience. */
    boolean missedSinceMatch;

    /** What the lobby shows. */
    int pingMillis;

    boolean online = true;

    Member(
            String name,
            Bytes token,
            List<Bytes> ids,
            Pass pass,
            Resumable stream,
            Welcome keys,
            RandomGenerator random) {
        id = keys.member();
        this.name = name;
        this.token = token;
        local = pass.local();
        this.ids = ids;
        memory = new MemberMemory(pass.memory());
        identity = pass.identity();
        this.stream = stream;
        link = Link.toMember(keys, stream, random);
        process = keys.link();
    }

    void pack(Writer out, RandomGenerator random) {
        nextKeys = new Welcome(id, random.nextInt(), Door.newKey(random), Door.newKey(random));
        out.bytes(Bytes.of(Messages.encode(nextKeys)))
                .text(name)
                .bytes(token)
                .list(ids, Writer::bytes)
                .text(identity);
        stream.pack(out);
        out.i32(process)
                .list(seatNames, Writer::text)
                .list(seats, (to, seat) -> to.varint(seat))
                .signed(delay.orElse(-1))
                .bytes(setup);
        out.signed(readyFor).bool(isOrWasAuthority).varint(pingMillis).bool(online);
        setupChunks.pack(out);
    }

    /** Its next keys follow all that was in its stream, just where the room that it left has sent them. */
    static Member unpack(Reader in, Door door, Keeper keeper, RandomGenerator random) throws Malformed {
        if (!(Messages.decode(in.bytes(Limits.MESSAGE_BYTES).toArray()) instanceof Welcome promised)) {
            throw new Malformed("a member without keys");
        }
        Welcome keys = door.claim(promised.link()) ? promised : door.welcome(promised.member());
        var member = new Member(
                in.text(Limits.NAME_CHARACTERS),
                in.bytes(Messages.KEY_BYTES),
                Bans.unpackIds(in),
                Pass.verified(in.text(Limits.IDENTITY_CHARACTERS), "").chargedTo(keeper.memberMemory(keys.member())),
                Resumable.unpack(in),
                keys,
                random);
        member.process = in.i32();
        member.seatNames = in.list(Limits.LOG_SEATS, i -> i.text(Limits.NAME_CHARACTERS));
        member.seats = in.list(Limits.LOG_SEATS, Reader::varint);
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
        return entrant != null || views != null;
    }

    /** A member that has been silent for long gets only pings, until it is heard again. */
    boolean isDormant() {
        return silence.nanos() >= DORMANT;
    }

    /** How long it has owed an acknowledgement without giving any. Call it several times a second. */
    long nanosWithoutAcknowledging(long now) {
        if (!stream.awaitsBeat() || stream.acknowledged() != acknowledged) {
            acknowledged = stream.acknowledged();
            unacknowledged.reset();
        }
        return unacknowledged.nanos(now);
    }

    /** Gives its place to a new process, whose stream starts from nothing. */
    void restart(Line line, Welcome keys, RandomGenerator random) {
        stream.close();
        stream = new Resumable(line);
        link = Link.toMember(keys, stream, random);
        process = keys.link();
        // The new process may have chosen otherwise.
        card = null;
        silence.reset();
        unacknowledged.reset();
    }

    boolean hasToken(Bytes given) {
        return MessageDigest.isEqual(token.toArray(), given.toArray());
    }

    /** Charges it for a message. Hashes and snapshots are what the room asks for, and have bounds of their own. */
    boolean maySend(Message message, int size, Allowance allowance, long now) {
        if (local) {
            return true;
        } else if (message instanceof Tunnelled) {
            return tunnelled.take(
                    1, (double) BURST_SECONDS * allowance.datagramsPerSecond(), allowance.datagramsPerSecond(), now);
        } else if ((isOrWasAuthority && message instanceof Chunk large && large.cargo() != Cargo.SETUP)
                || (entrant != null
                        && (message instanceof Hash
                                || (entrant.wasDonor
                                        && message instanceof Chunk chunk
                                        && chunk.cargo() == Cargo.STATE)))) {
            return hashes.take(1 + size / 1024, HASH_BURST, HASHES_A_SECOND, now);
        }
        // The bursts have room for both kinds of setup bytes at once.
        return messages.take(
                        1,
                        200 + (double) BURST_SECONDS * allowance.messagesPerSecond(),
                        allowance.messagesPerSecond(),
                        now)
                && bytes.take(size, 3 * Limits.SETUP_BYTES, allowance.bytesPerSecond(), now);
    }

    /** Each return may have the room send a great deal again. */
    boolean mayReturn(long now) {
        return local || returns.take(1, 10, 0.5, now);
    }

    boolean maySendDatagram(Allowance allowance, long now) {
        return local || datagrams.take(1, 2.0 * allowance.datagramsPerSecond(), allowance.datagramsPerSecond(), now);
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
        int margin = views != null ? 50 + pingMillis / 2 : entrant != null ? 5 + pingMillis / 4 : 2 + pingMillis / 10;
        boolean heard = silence.nanos() < OFFLINE;
        boolean changed = heard != online || Math.abs(measured - pingMillis) > margin;
        if (changed) {
            pingMillis = measured;
            online = heard;
        }
        return changed && !seats.isEmpty();
    }
}
