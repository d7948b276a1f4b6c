package dev.evenstep.room;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Bytes;
import dev.evenstep.Delivery;
import dev.evenstep.Ending;
import dev.evenstep.GameInfo;
import dev.evenstep.Lobby;
import dev.evenstep.Mode;
import dev.evenstep.Refusal;
import dev.evenstep.Refusal.Reason;
import dev.evenstep.RoomCode;
import dev.evenstep.Rules;
import dev.evenstep.Text;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.ByteWriter;
import dev.evenstep.protocol.ControlChannel;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message;
import dev.evenstep.protocol.Message.Chunk;
import dev.evenstep.protocol.Message.Hello;
import dev.evenstep.protocol.Message.Leave;
import dev.evenstep.protocol.Message.Redirect;
import dev.evenstep.protocol.Message.Refused;
import dev.evenstep.protocol.Message.TransferKind;
import dev.evenstep.protocol.Message.Tunnelled;
import dev.evenstep.protocol.MessageCodec;
import dev.evenstep.time.IdleTimer;
import dev.evenstep.time.Nanos;
import dev.evenstep.transport.DatagramPath;
import dev.evenstep.transport.PacketCipher;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a room's connections and members, within their allowances, and routes what they send. A driver calls it from one
 * thread, and calls {@link #advance} after anything that it has passed in, and again at the time which that returns.
 */
public final class Room {
    /** The memory that a member is charged from the start. */
    public static final int MEMBER_BYTES = MemberMemoryUsage.BASE_BYTES;

    private static final long HELLO_TIMEOUT = 10 * Nanos.SECOND;
    private static final long LONGEST_SLEEP = 100 * Nanos.MILLI;

    /** In the lobby, a member that has hung up and sends no datagram for this long is gone. */
    private static final long HUNG_UP_TIMEOUT = 2 * Nanos.SECOND;

    /** After a goodbye in a datagram, the last messages of the stream get this long to arrive. */
    private static final long GOODBYE_TIMEOUT = Nanos.SECOND / 2;

    /** Longer than any outage that a member sits out, and the reconnection after it. */
    private static final long ACK_TIMEOUT = 2 * IdleTimer.TIMEOUT + IdleTimer.AWAY_SEAT_TIMEOUT;

    private final RoomEnvironment environment;
    private final RandomGenerator random;
    private final LobbyRoster roster;
    private final BanList bans = new BanList();
    private final MemoryMeter memory;
    private final JoinHandler joinHandler;
    private final RequestHandler requests;
    private final PeerIntroducer peerIntroducer;
    private final List<ControlConnection> connections = new ArrayList<>();
    /** What the room's clock reads beyond its driver's, since it goes on from that of the server where it was before. */
    private long shift;

    private long sweepAt;
    private long refreshAt;
    private long activeAt = -1;
    private long refusedDatagrams;
    private boolean hasShedMemory;

    /** {@code random} makes keys and seeds, so it must be secure, except in a simulation. Throws {@link BadRulesException} for rules that the game or the environment cannot have. */
    public Room(RoomCode code, GameInfo game, Rules rules, RandomGenerator random, RoomEnvironment environment) {
        this.environment = environment;
        this.random = random;
        roster = new LobbyRoster(RequestHandler.check(game, rules, environment), environment);
        memory = new MemoryMeter(game, roster, bans, environment.roomMemory());
        joinHandler = new JoinHandler(code, game, roster, bans, random, environment);
        requests = new RequestHandler(game, roster, random, environment, memory, this::refuse);
        peerIntroducer = new PeerIntroducer(roster, random);
    }

    /** The memory that a new room is charged. A driver that has many rooms asks its budget for this first. */
    public static long initialBytes(GameInfo game, Rules rules) {
        return MemoryMeter.fixedBytes(game, rules);
    }

    /**
     * Carries on a room that another server has {@linkplain #pack packed}. The environment is told of no arrival and of no start, and
     * its history listener gets no {@code begin}. If this throws, the environment may be left with links to release.
     */
    public static Room unpack(RoomSnapshot roomSnapshot, RandomGenerator random, RoomEnvironment environment, long now)
            throws MalformedException {
        var room = new Room(roomSnapshot.code(), roomSnapshot.game(), roomSnapshot.rules(), random, environment);
        var in = new ByteReader(roomSnapshot.rest().toArray());
        room.shift = in.varlong(Long.MAX_VALUE) - now;
        room.joinHandler.lastMemberId = in.varint();
        room.bans.add(BanList.unpackIds(in));
        room.roster.unpack(in, i -> Member.unpack(i, room.joinHandler, environment, random));
        room.requests.unpack(in, now + room.shift);
        in.end();
        room.chargeMemory(now + room.shift);
        return room;
    }

    /**
     * All that another server needs to carry the room on; empty if it cannot move just now. The driver must then call nothing
     * until it knows the outcome: {@link #redirect} if the room has been taken, and otherwise anything, as after a pause.
     */
    public Optional<RoomSnapshot> pack(long driverNanos) {
        advance(driverNanos);
        Match match = requests.match();
        if (match != null && !match.canMove()) {
            return Optional.empty();
        }
        ByteWriter out = new ByteWriter().varint(driverNanos + shift).varint(joinHandler.lastMemberId);
        bans.pack(out);
        roster.pack(out, random);
        requests.pack(out);
        return Optional.of(
                new RoomSnapshot(joinHandler.code, joinHandler.game, roster.rules(), Bytes.of(out.toArray())));
    }

    /**
     * Sends everyone to where the room now is, and closes their connections. They get their keys for that place first, so play
     * goes on there before any handshake is done. The environment hears of no departure or ending.
     */
    public void redirect(Redirect to) {
        roster.members().forEach(member -> member.send(requireNonNull(member.nextKeys)));
        for (ControlConnection connection : connections) {
            connection.line.send(to);
            connection.line.close();
        }
        connections.clear();
        roster.members().forEach(member -> environment.releaseLink(member.link.id()));
    }

    /** A new control connection. */
    public ControlConnection connect(ControlChannel line, AuthResult pass) {
        var connection = new ControlConnection(line, pass);
        connections.add(connection);
        return connection;
    }

    /** The connection broke, or its other end closed it. Its member, if it has one, may come back on another. */
    public void disconnected(ControlConnection connection) {
        if (connections.remove(connection)) {
            connection.line.close();
            if (connection.member != null) {
                connection.member.stream.detach();
            }
        }
    }

    public void receive(ControlConnection from, byte[] bytes, long driverNanos) {
        long now = driverNanos + shift;
        if (!connections.contains(from)) {
            return;
        }
        Member member = from.member;
        try {
            if (member == null) {
                handleFirstMessage(from, MessageCodec.decode(bytes), now);
            } else {
                receive(member, MessageCodec.decode(bytes), bytes.length, now);
            }
        } catch (MalformedException e) {
            var refusal =
                    new Refusal(Reason.BAD_MESSAGE, "The room could not read this client's message: " + e.getMessage());
            if (member == null) {
                from.line.send(new Refused(refusal));
                disconnected(from);
            } else {
                refuse(member, refusal);
            }
        }
        requests.settle();
    }

    private void handleFirstMessage(ControlConnection from, Message first, long now) throws MalformedException {
        if (!MemberRole.STRANGER.maySend(first)) {
            throw new MalformedException("a message before the hello");
        }
        Member member = first instanceof Leave
                ? null
                : joinHandler.handleFirstMessage(from, first, now).orElse(null);
        if (member == null) {
            disconnected(from);
            return;
        }
        hangUp(member);
        from.member = member;
        Match match = requests.match();
        if (first instanceof Hello) {
            activeAt = now;
            if (match != null) {
                roster.describe(match.setup(), member);
                match.enter(member, now);
            }
        }
    }

    private void receive(Member member, Message message, int size, long now) throws MalformedException {
        if (!member.maySend(message, size, environment.allowance(), now)) {
            refuse(member, new Refusal(Reason.RATE_LIMITED, "This client sent too much too quickly."));
        } else if (message instanceof Leave) {
            remove(member, Ending.Reason.LEFT, "left");
        } else if (message instanceof Tunnelled tunnelled) {
            receive(
                    member,
                    null,
                    tunnelled.datagram().toArray(),
                    tunnelled.datagram().size(),
                    now);
        } else if (member.stream.receive(message)) {
            activeAt = now;
            requests.handle(member, message, now);
            if (message instanceof Chunk chunk && chunk.offset() == 0) {
                // A transfer is charged in full as it begins.
                chargeSender(member, chunk.transferKind() == TransferKind.SETUP);
            }
        }
    }

    /** Takes a datagram, and returns whether it was an authentic and fresh one from a member. */
    public boolean receive(DatagramPath from, byte[] datagram, int length, long driverNanos) {
        Member member = length > PacketCipher.OVERHEAD ? roster.withLink(PacketCipher.linkId(datagram)) : null;
        return member != null && receive(member, from, datagram, length, driverNanos + shift);
    }

    private boolean receive(Member member, @Nullable DatagramPath from, byte[] datagram, int length, long now) {
        boolean hadPath = member.link.hasPath();
        DatagramPath before = member.link.path();
        ByteReader payload = member.link.open(from, datagram, length, now);
        if (hadPath != member.link.hasPath() && !member.seats.isEmpty()) {
            roster.publishSoon();
        } else if (before != null && !before.equals(member.link.path())) {
            // Its connection has probably died with the old address, and only a message that fails to come shows that.
            roster.remind(member);
        }
        if (payload != null) {
            member.idleTimer.reset();
            member.missedSinceMatch = false;
            receive(member, payload, now);
        }
        return payload != null;
    }

    private void receive(Member member, ByteReader payload, long now) {
        Match match = requests.match();
        try {
            if (!member.maySendDatagram(environment.allowance(), now)) {
                refusedDatagrams++;
            } else if (member.link.hasNote()) {
                NoteRelay.post(roster, member, MessageCodec.note(payload), Delivery.UNRELIABLE, now);
            } else if (match != null && payload.remaining() > 0) {
                match.receive(member, payload, now);
                if (member.isOrWasAuthority) {
                    // One small view can make the room keep a new version of every part.
                    chargeSender(member, false);
                }
                requests.settle();
            }
        } catch (MalformedException e) {
            refusedDatagrams++;
        }
    }

    /** Does whatever is due, and returns when to call it next. */
    public long advance(long driverNanos) {
        long now = driverNanos + shift;
        if (now >= sweepAt) {
            sweepAt = now + LONGEST_SLEEP;
            sweep(now);
        }
        Match match = requests.match();
        activeAt = match != null || activeAt < 0 ? now : activeAt;
        // In a match the next packet will do for a sweep, which then costs no wake-up of its own.
        long wake = match == null ? sweepAt : Math.min(sweepAt + LONGEST_SLEEP, match.advance(now));
        requests.settle();
        for (int i = 0; i < roster.members().size(); i++) {
            Member member = roster.members().get(i);
            wake = member.isInMatch() ? wake : Math.min(wake, member.link.idle(now));
        }
        return wake - shift;
    }

    /** The lobby as members see it; empty while there are none. */
    public Optional<Lobby> lobby() {
        return roster.members().isEmpty() ? Optional.empty() : Optional.of(roster.lobby());
    }

    /** Whether the members have been told nothing that {@code lobby} lacks. It is much cheaper than making one. */
    public boolean isCurrent(Lobby lobby) {
        return lobby.equals(roster.told());
    }

    public int members() {
        return roster.members().size();
    }

    /** How many rows the running match has confirmed; empty between matches. */
    public OptionalInt tick() {
        Match match = requests.match();
        return match == null ? OptionalInt.empty() : OptionalInt.of(match.confirmed());
    }

    /** When a match last ran, or someone last came, went or asked for anything. */
    public long activeNanos() {
        return activeAt < 0 ? activeAt : Math.max(0, activeAt - shift);
    }

    /** How many authentic datagrams broke the rules, for instance with input for another's seat. */
    public long refusedDatagrams() {
        return refusedDatagrams;
    }

    /** Puts a member out, as the room's owner could; returns false if there is none of that id. */
    public boolean kick(int member, String message) {
        Optional<Member> found = roster.member(member);
        found.ifPresent(kicked -> refuse(kicked, new Refusal(Reason.KICKED, message)));
        requests.settle();
        return found.isPresent();
    }

    /** Tells everyone that the room is gone and why, and closes their connections. */
    public void close(String message) {
        for (ControlConnection connection : connections) {
            connection.line.send(new Refused(new Refusal(Reason.HOST_LOST, message)));
            connection.line.close();
        }
        connections.clear();
        for (Member member : roster.members()) {
            environment.releaseLink(member.link.id());
            environment.onEvent(RoomEnvironment.Event.LEFT, member.id, "room-closed");
        }
        roster.clear();
        requests.abandon(message);
    }

    /** Drops the silent, keeps streams alive, and refreshes what the lobby shows. */
    private void sweep(long now) {
        for (int i = connections.size() - 1; i >= 0; i--) {
            ControlConnection connection = connections.get(i);
            if (connection.member == null && connection.age.nanos(now) > HELLO_TIMEOUT && !connection.pass.local()) {
                disconnected(connection);
            }
        }
        for (int i = roster.members().size() - 1; i >= 0; i--) {
            Member member = roster.members().get(i);
            long timeout = timeout(member);
            member.stream.sendAckIfDue(now);
            if (member.idleTimer.nanos(now) > GOODBYE_TIMEOUT && member.link.hasSaidGoodbye()) {
                remove(member, Ending.Reason.LEFT, "left");
            } else if (member.idleTimer.nanos() > timeout && !member.local) {
                refuse(
                        member,
                        new Refusal(
                                Reason.UNREACHABLE,
                                "The room heard nothing from this client for " + timeout / Nanos.SECOND + " seconds."));
            } else if (member.stream.isOverfull()
                    || (member.nanosWithoutAcknowledging(now) > ACK_TIMEOUT && !member.local)) {
                refuse(member, new Refusal(Reason.RATE_LIMITED, "This client does not take what the room sends."));
            }
        }
        chargeMemory(now);
        roster.catchUp();
        peerIntroducer.update(now);
        if (now >= refreshAt) {
            refreshAt = now + Nanos.SECOND / 2;
            roster.refresh();
        }
    }

    /** Records what the room holds. A member that keeps it over the budget, by not taking what it is sent, is put out. */
    private void chargeMemory(long now) {
        measureMemory();
        for (int i = roster.members().size() - 1; i >= 0; i--) {
            Member member = roster.members().get(i);
            if (!member.memory.record(MemoryAccount.Use.MATCH) && member.memory.isOverdue(now)) {
                refuse(member, MemoryAccount.EXHAUSTED);
            }
        }
    }

    /** Charges a member at once for what it has just sent or begun to send, and lets go of that if the budget does not allow it. */
    private void chargeSender(Member member, boolean isSetup) {
        if (!roster.members().contains(member)) {
            return;
        }
        measureMemory();
        if (member.memory.record(isSetup ? MemoryAccount.Use.ADMISSION : MemoryAccount.Use.MATCH)) {
            return;
        } else if (!isSetup && member.isOrWasAuthority) {
            refuse(member, MemoryAccount.EXHAUSTED);
        } else if (isSetup && member.setupChunks.expectedBytes() > 0) {
            // A newcomer would go on to be ready, and play without the bytes that it came with.
            boolean stays = member.hasSettledIn || member.isInMatch();
            member.setupChunks.discard();
            refuse(
                    member,
                    stays
                            ? new Refusal(
                                    Reason.BAD_RULES,
                                    "The server or host has no memory to spare for those setup bytes, and keeps the earlier ones.")
                            : MemoryAccount.EXHAUSTED);
        }
    }

    /** Measures all, and records the room's own part. If the budget does not allow that, the match does without what it can. */
    private void measureMemory() {
        Match match = requests.match();
        memory.measure(match);
        boolean allowed = memory.recordRoom(roster.rules(), MemoryAccount.Use.MATCH);
        if (match != null && !allowed) {
            hasShedMemory = true;
            match.shed();
        } else if (match != null && hasShedMemory && memory.hasHeadroom()) {
            hasShedMemory = false;
            match.growAgain();
        }
    }

    private long timeout(Member member) {
        if (requests.match() != null || member.missedSinceMatch) {
            return SeatPresenceTracker.timeout(roster.rules()) + IdleTimer.AWAY_SEAT_TIMEOUT;
        }
        return member.stream.isAttached() ? IdleTimer.TIMEOUT : HUNG_UP_TIMEOUT;
    }

    private void refuse(Member member, Refusal why) {
        member.send(new Refused(why));
        if (why.reason() == Reason.KICKED) {
            ban(member);
        }
        if (why.reason().isFinal()) {
            remove(
                    member,
                    why.reason() == Reason.KICKED ? Ending.Reason.LEFT : Ending.Reason.PLAYER_LOST,
                    Text.slug(why.reason()));
        }
    }

    private void ban(Member member) {
        bans.add(member.ids);
        // Whoever took its seats would be sent their secrets.
        if (requests.match() != null && roster.rules().mode() == Mode.AUTHORITATIVE) {
            roster.closeSeats(member.seats);
        }
    }

    private void remove(Member member, Ending.Reason reason, String cause) {
        Match match = requests.match();
        if (roster.members().contains(member)) {
            member.stream.close();
            hangUp(member);
            environment.releaseLink(member.link.id());
            member.memory.release();
            environment.onEvent(RoomEnvironment.Event.LEFT, member.id, cause);
            activeAt = Math.max(activeAt, sweepAt - LONGEST_SLEEP);
            if (match != null) {
                match.leave(member, reason);
            }
            roster.remove(member);
        }
    }

    private void hangUp(Member member) {
        connections.stream()
                .filter(connection -> connection.member == member)
                .forEach(connection -> connection.line.close());
        connections.removeIf(connection -> connection.member == member);
    }
}
