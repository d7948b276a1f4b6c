package dev.evenstep.room;

import dev.evenstep.Bytes;
import dev.evenstep.Delivery;
import dev.evenstep.GameInfo;
import dev.evenstep.Lobby;
import dev.evenstep.Refusal;
import dev.evenstep.Refusal.Reason;
import dev.evenstep.RoomCode;
import dev.evenstep.Rules;
import dev.evenstep.journal.JournalEntry;
import dev.evenstep.journal.StoredRoom;
import dev.evenstep.lobby.AuthResult;
import dev.evenstep.lobby.BadRulesException;
import dev.evenstep.lobby.JoinHandler;
import dev.evenstep.lobby.LinkAllocator;
import dev.evenstep.lobby.Member;
import dev.evenstep.lobby.MemberMemoryUsage;
import dev.evenstep.lobby.MemberRole;
import dev.evenstep.lobby.NoteRelay;
import dev.evenstep.lobby.PeakMatchRole;
import dev.evenstep.lobby.Reservation;
import dev.evenstep.lobby.RoomEnvironment;
import dev.evenstep.lobby.RoomEnvironment.Event;
import dev.evenstep.lobby.RoomLobby;
import dev.evenstep.match.Match;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.ControlChannel;
import dev.evenstep.protocol.DatagramHeader;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message;
import dev.evenstep.protocol.Message.Hello;
import dev.evenstep.protocol.Message.Leave;
import dev.evenstep.protocol.Message.Preconnect;
import dev.evenstep.protocol.Message.Redirect;
import dev.evenstep.protocol.Message.Refused;
import dev.evenstep.protocol.Message.Tunnelled;
import dev.evenstep.protocol.MessageCodec;
import dev.evenstep.time.Nanos;
import dev.evenstep.transport.DatagramLink;
import dev.evenstep.transport.DatagramSender;
import dev.evenstep.transport.PacketCipher;
import dev.evenstep.transport.p2p.PeerIntroducer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One room: it routes what arrives to the lobby and the running match. A driver calls it from one thread, and calls {@link #advance}
 * after anything that it has passed in, and again at the time which that returns.
 */
public final class Room {
    /** The memory that a member is charged from the start. */
    public static final int MEMBER_BYTES = MemberMemoryUsage.BASE_BYTES;

    private static final long SWEEP_INTERVAL = 100 * Nanos.MILLI;

    /** While no control message comes. Most of what a sweep reads is in no cache. */
    private static final long SWEEP_INTERVAL_IN_MATCH = 200 * Nanos.MILLI;

    private static final long REFRESH_INTERVAL = 500 * Nanos.MILLI;

    private final RoomEnvironment environment;
    private final RoomLobby lobby;
    private final LinkAllocator links;
    private final JoinHandler joins;
    private final PeerIntroducer peers;
    private final MatchRunner matches;
    private final MemberRemover remover;
    private final RoomMemoryMeter memory;
    private final RequestHandler requests;
    private final BackupFence fence;
    private final RoomJournal journal;
    private final List<ControlConnection> connections = new ArrayList<>();

    /** What the room's clock reads beyond its driver's, since a recovered room goes on from the time in its journal. */
    private long clockOffset;

    private long sweptAt;
    private long sweepAt;
    private long refreshAt;

    /** When a link that the running match does not use next has something to send. */
    private long idleLinksDueAt;

    private boolean active = true;
    private long activeAt;
    private long refusedDatagrams;

    /**
     * {@code random} makes keys and seeds, so it must be secure, except in a simulation. Throws {@link BadRulesException} for rules
     * that the game or the environment cannot have.
     */
    public Room(
            RoomCode code,
            GameInfo game,
            Rules rules,
            LongSupplier random,
            PacketCipher.Factory ciphers,
            RoomEnvironment environment) {

        this.environment = environment;
        lobby = new RoomLobby(game, rules, environment);
        links = new LinkAllocator(lobby, random, ciphers);
        joins = new JoinHandler(code, lobby, links);
        peers = new PeerIntroducer(lobby, links);
        matches = new MatchRunner(lobby, peers, random);
        remover = new MemberRemover(lobby, matches, member -> hangUp(member, null));
        memory = new RoomMemoryMeter(lobby, matches, remover);
        requests = new RequestHandler(lobby, matches, peers, remover, memory);
        fence = new BackupFence(lobby);
        journal = new RoomJournal(code, lobby, joins, matches, fence);
    }

    /** The memory that a new room is charged. A driver that has many rooms asks its budget for this first. */
    public static long initialBytes(GameInfo game, Rules rules) {
        return RoomMemoryMeter.fixedBytes(game, rules);
    }

    /** Fixes who plays in a new room, and its setup bytes. Throws {@link BadRulesException} unless the roster fits the rules. */
    public void reserve(Reservation reservation, long driverNanos) {
        lobby.reserve(reservation);
        matches.onReserved(reservation, driverNanos + clockOffset);
    }

    /** The room's reservation, until its match has begun. */
    public Optional<Reservation> awaitedReservation() {
        return matches.awaitedReservation();
    }

    /** Whether a reserved room has waited long enough for its match to begin.  */
    public boolean isReservationOverdue(long driverNanos) {
        return matches.isReservationOverdue(driverNanos + clockOffset);
    }

    public boolean isReserved() {
        return lobby.reservation().isPresent();
    }

    /** A new control connection. */
    public ControlConnection connect(ControlChannel channel, AuthResult auth) {
        var connection = new ControlConnection(channel, auth);
        connections.add(connection);
        return connection;
    }

    /** The connection broke, or its other end closed it. Its member, if it has one, may come back on another. */
    public void disconnected(ControlConnection connection) {
        Member member = connection.member();
        if (close(connection, null) && member != null) {
            member.stream().detach();
        }
    }

    private boolean close(ControlConnection connection, @Nullable Message last) {
        boolean open = connections.remove(connection);
        if (open) {
            connection.close(last);
        }
        return open;
    }

    private void hangUp(Member member, @Nullable ControlConnection except) {
        active = true;
        var own = new ArrayList<>(connections);
        own.removeIf(connection -> connection.member() != member || connection == except);
        own.forEach(connection -> close(connection, null));
    }

    public void receive(ControlConnection from, byte[] bytes, long driverNanos) {
        if (!connections.contains(from)) {
            return;
        }
        Member member = from.member();
        try {
            if (member == null) {
                onFirstMessage(from, MessageCodec.decode(bytes), driverNanos + clockOffset);
            } else {
                onMessage(member, MessageCodec.decode(bytes), bytes.length, driverNanos + clockOffset);
            }
        } catch (JoinHandler.NotAdmitted e) {
            close(from, e.answer());
        } catch (MalformedException e) {
            String message = "The room could not read this client's message: " + e.getMessage();
            if (member == null) {
                close(from, new Refused(new Refusal(Reason.BAD_MESSAGE, message)));
            } else {
                remover.refuse(member, Reason.BAD_MESSAGE, message);
            }
        }
    }

    private void onFirstMessage(ControlConnection from, Message first, long now)
            throws JoinHandler.NotAdmitted, MalformedException {
        if (first instanceof Leave) {
            close(from, null);
            return;
        } else if (!MemberRole.STRANGER.maySend(first)) {
            throw new MalformedException("a message before the hello");
        }
        Member member = from.admit(joins, first, now);
        hangUp(member, from);
        if (first instanceof Hello) {
            fence.tellMembers();
            matches.enter(member, now);
        }
    }

    private void onMessage(Member member, Message message, int size, long now) throws MalformedException {
        if (!member.limiter()
                .allowsMessage(message, size, member.wasAskedFor(message), environment.memberLimits(), now)) {
            remover.refuse(member, Reason.RATE_LIMITED, "This client sent too much too quickly.");
        } else if (message instanceof Leave) {
            remover.onLeft(member);
        } else if (message instanceof Tunnelled tunnelled) {
            byte[] datagram = tunnelled.datagram().toArray();
            onDatagram(member, null, datagram, datagram.length, now);
        } else if (member.stream().receive(message)) {
            active = true;
            sweepAt = Math.min(sweepAt, sweptAt + SWEEP_INTERVAL);
            requests.handle(member, message, now);
        }
    }

    /** Takes a datagram, and returns whether it was an authentic and fresh one from a member. */
    public boolean receive(DatagramSender from, byte[] datagram, int length, long driverNanos) {
        Member member = length > DatagramHeader.BYTES ? lobby.roster().withLink(DatagramHeader.linkId(datagram)) : null;
        return member != null && onDatagram(member, from, datagram, length, driverNanos + clockOffset);
    }

    private boolean onDatagram(Member member, @Nullable DatagramSender from, byte[] datagram, int length, long now) {
        DatagramLink link = member.link();
        boolean hadPath = link.hasPath();
        DatagramSender before = link.path();
        ByteReader payload = link.open(from, datagram, length, now);
        if (hadPath != link.hasPath() && member.isPlayer()) {
            lobby.broadcaster().publishSoon();
        } else if (before != null && !before.equals(link.path())) {
            // Its connection has probably died with the old address, and only a message that fails to come shows that.
            lobby.broadcaster().resend(member);
        }
        if (payload != null) {
            member.onDatagram();
            onPayload(member, payload, now);
            if (!isInMatch(member)) {
                idleLinksDueAt = now;
            }
        }
        return payload != null;
    }

    private void onPayload(Member member, ByteReader payload, long now) {
        Match<?> match = matches.current();
        try {
            if (!member.limiter().allowsDatagram(environment.memberLimits(), now)) {
                refusedDatagrams++;
            } else if (member.link().hasNote()) {
                NoteRelay.relay(lobby.members(), member, MessageCodec.NOTE.read(payload), Delivery.UNRELIABLE, now);
            } else if (match != null && payload.remaining() > 0) {
                match.receive(member, payload, now);
                if (member.matchRole() == PeakMatchRole.AUTHORITY) {
                    // One small view can make the room keep a new version of every part.
                    memory.chargeSender(member, false);
                }
            }
        } catch (MalformedException e) {
            refusedDatagrams++;
        }
    }

    /** Does whatever is due, and returns when to call it next. It runs for each datagram, so whatever can wait for a sweep does. */
    public long advance(long driverNanos) {
        long now = driverNanos + clockOffset;
        boolean isSweepDue = now >= sweepAt;
        if (isSweepDue || lobby.journal().hasBackup()) {
            fence.update(now);
        }
        lobby.journal().setTime(now);
        if (isSweepDue) {
            sweptAt = now;
            sweepAt = now + (matches.current() == null ? SWEEP_INTERVAL : SWEEP_INTERVAL_IN_MATCH);
            sweep(now);
        }
        // What has just arrived is stored before anyone is told of it.
        journal.flushIfDue(driverNanos);
        Match<?> match = matches.current();
        if (active || match != null) {
            active = false;
            activeAt = driverNanos;
        }
        // In a match the next packet will do for a sweep, which then costs no wake-up of its own.
        long wake = match == null ? sweepAt : Math.min(sweepAt + SWEEP_INTERVAL / 2, match.advance(now));
        if (matches.current() == null || isSweepDue || now >= idleLinksDueAt) {
            idleLinksDueAt = serveIdleLinks(now);
        }
        return Math.min(Math.min(wake, idleLinksDueAt) - clockOffset, journal.flushIfDue(driverNanos));
    }

    /** Sends the pings and answers of the members that are in no match, and returns when to look again. */
    private long serveIdleLinks(long now) {
        long wake = Nanos.NEVER;
        for (int i = 0; i < lobby.members().size(); i++) {
            Member member = lobby.members().get(i);
            if (!isInMatch(member)) {
                wake = Math.min(wake, member.link().idle(now));
            }
        }
        return wake;
    }

    private boolean isInMatch(Member member) {
        Match<?> match = matches.current();
        return match != null && match.participantOf(member) != null;
    }

    /** Drops the silent, keeps streams alive, and refreshes what the lobby shows. */
    private void sweep(long now) {
        for (int i = connections.size() - 1; i >= 0; i--) {
            if (connections.get(i).isOverdue(now)) {
                close(connections.get(i), null);
            }
        }
        for (int i = 0; i < lobby.members().size(); i++) {
            lobby.members().get(i).stream().sendAckIfDue(now);
            lobby.members().get(i).connection().tell(environment.memberLimits());
        }
        if (fence.isHopeless(now)) {
            close("The room has lost most of its players and its backup, where the match may have gone on.");
        } else if (!lobby.isFenced()) {
            remover.removeUnresponsive(now);
        }
        lobby.journal().pollNeedsWholeEntry();
        matches.collectResult(now);
        memory.chargeAll(now);
        lobby.broadcaster().flush();
        peers.update(now);
        if (now >= refreshAt) {
            refreshAt = now + REFRESH_INTERVAL;
            lobby.refresh(now);
        }
    }

    /** The lobby as members see it; empty while there are none. */
    public Optional<Lobby> lobby() {
        return members() == 0 ? Optional.empty() : Optional.of(lobby.toLobby());
    }

    /** Whether the members have been told nothing that {@code known} lacks. It is much cheaper than making a lobby. */
    public boolean isCurrent(Lobby known) {
        return lobby.broadcaster().hasPublished(known);
    }

    public boolean hasMemberWith(Bytes token) {
        return lobby.roster().withToken(token).isPresent();
    }

    /** Whether it has a member that is in another process, and could follow it to another host. */
    public boolean hasGuests() {
        return lobby.members().stream()
                .anyMatch(member -> !member.isLocal() && !member.link().isTunnelOnly() && member.isOnline());
    }

    public int members() {
        return lobby.members().size();
    }

    /** How many rows the running match has confirmed; empty between matches. */
    public OptionalInt tick() {
        Match<?> match = matches.current();
        return match == null ? OptionalInt.empty() : OptionalInt.of(match.confirmedTick());
    }

    /** How long it is since a match last ran, or someone last came, went or asked for anything. */
    public long idleNanos(long driverNanos) {
        return active ? 0 : driverNanos - activeAt;
    }

    /** How many authentic datagrams broke the rules, for instance with input that is too far ahead. */
    public long refusedDatagrams() {
        return refusedDatagrams;
    }

    /** Puts a member out, as the room's owner could; returns false if there is none of that id. */
    public boolean kick(int memberId, String message) {
        Optional<Member> found = lobby.roster().member(memberId);
        found.ifPresent(member -> remover.refuse(member, Reason.KICKED, message));
        return found.isPresent();
    }

    /** Tells everyone that the room is gone and why, and closes their connections. */
    public void close(String message) {
        Match<?> match = matches.current();
        matches.reportIfUnplayed();
        closeAll(new Refused(new Refusal(Reason.HOST_LOST, message)));
        lobby.members().forEach(member -> environment.onEvent(Event.LEFT, member.id(), "room-closed"));
        lobby.roster().clear();
        if (match != null) {
            match.abandon(message);
        }
        matches.reportNow();
    }

    private void closeAll(@Nullable Message last) {
        List.copyOf(connections).forEach(connection -> close(connection, last));
        lobby.members().forEach(member -> environment.releaseLink(member.link().id()));
    }

    /** Has the members connect to the host at that address, to which the room is about to be handed over. */
    public void announceHandOver(String address) {
        lobby.members().forEach(member -> member.send(new Preconnect(address)));
    }

    /** Whether it has lost its backup and most of its voters, and confirms nothing. If the backup has then taken over, this room must give way. */
    public boolean isFenced() {
        return lobby.isFenced();
    }

    /** Whether {@link #handOver} would now lose no play and no result. */
    public boolean canMove(long driverNanos) {
        Match<?> match = matches.current();
        return matches.collectResult(driverNanos + clockOffset)
                && (match == null || (match.canMove() && !match.isGatheringReports()))
                && !lobby.isFenced();
    }

    /**
     * A journal of one entry, from which another room can be {@linkplain #recover recovered} with nothing missing. The driver must then call
     * nothing until it knows the outcome: {@link #redirect} or {@link #suspend} if the room goes on from that entry, and otherwise anything.
     */
    public JournalEntry handOver(long driverNanos) {
        advance(driverNanos);
        return journal.handOver();
    }

    /**
     * Carries on a stored room, in a new one of its code, game and rules. The environment is told of no arrival and of no start. If this throws,
     * it may be left with links to release.
     *
     * @param host the id of the member in whose process this room is, if there is one
     */
    public Room recover(StoredRoom stored, OptionalInt host, long driverNanos) throws MalformedException {
        clockOffset = RoomJournal.startTime(stored) - driverNanos;
        lobby.journal().setTime(driverNanos + clockOffset);
        journal.recover(stored, host, links);
        fence.tellMembers();
        memory.chargeAll(driverNanos + clockOffset);
        return this;
    }

    /** Sends everyone to where the room now is, and closes their connections. The environment hears of no departure or ending. */
    public void redirect(Redirect to) {
        closeAll(to);
    }

    /** The same, for a room that its members will find here again after a restart. */
    public void suspend() {
        closeAll(null);
    }

    public SuccessorSearch successors() {
        return new SuccessorSearch(lobby, journal);
    }
}
