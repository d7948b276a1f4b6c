package dev.evenstep.lobby;

import dev.evenstep.Bytes;
import dev.evenstep.Lobby;
import dev.evenstep.journal.MemberRecord;
import dev.evenstep.protocol.Message;
import dev.evenstep.protocol.Message.Ready;
import dev.evenstep.time.Nanos;
import dev.evenstep.transport.DatagramLink;
import dev.evenstep.transport.ResumableStream;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.BooleanSupplier;

/** The room's record of a client that it has let in. It outlives that client's connections, and even its process. */
public final class Member {
    private static final long OFFLINE_AFTER = Nanos.SECOND;
    /** An overload makes every ping jump about, and messages about that would add to it. */
    private static final long PING_UPDATE_INTERVAL_IN_MATCH = 5 * Nanos.SECOND;

    private static final int NOT_READY = -1;

    /**
     * Who it was admitted as.
     *
     * @param tokenDigest the SHA-256 of its seat token
     * @param banIds what a kick bans it by
     * @param seatNames what it calls each of the local seats that it came with; an empty name stands for the default
     */
    record Identity(
            int id, String name, AuthResult auth, Bytes tokenDigest, List<Bytes> banIds, List<String> seatNames) {}

    private final Identity who;

    private final MemberRateLimiter limiter;
    private final MemberMemoryUsage memory;
    private MemberConnection connection;
    private List<Integer> seats = List.of();
    private OptionalInt chosenDelay = OptionalInt.empty();
    private int readyForVersion = NOT_READY;

    /** Until it has said whether it is ready, or has been in a match. */
    private boolean newcomer = true;

    private PeakMatchRole matchRole = PeakMatchRole.NONE;

    /** What that match asked it for may still be on its way. */
    private PeakMatchRole previousMatchRole = PeakMatchRole.NONE;

    private boolean cameWhileListed;

    /** It has not been heard since a match ended, or since the room was recovered. It is then waited for as long as in a match. */
    private boolean silentSinceMatch;

    // What the lobby shows.
    private int pingMillis;
    private boolean isFirstPingPublished;
    private long pingShownUntil;
    private boolean online = true;

    Member(Identity who, MemberConnection connection) {
        this.who = who;
        this.connection = connection;
        limiter = new MemberRateLimiter(isLocal());
        memory = new MemberMemoryUsage(who.auth.memory());
    }

    public int id() {
        return who.id;
    }

    public String name() {
        return who.name;
    }

    public String identity() {
        return who.auth.identity();
    }

    /** Whether it is in the room's own process. */
    public boolean isLocal() {
        return who.auth.local();
    }

    List<Bytes> banIds() {
        return who.banIds;
    }

    /** How long it takes to compare digests says nothing about the token. */
    boolean hasToken(Bytes digest) {
        return who.tokenDigest.equals(digest);
    }

    public MemberRateLimiter limiter() {
        return limiter;
    }

    public MemberMemoryUsage memory() {
        return memory;
    }

    public MemberConnection connection() {
        return connection;
    }

    public DatagramLink link() {
        return connection.link();
    }

    public ResumableStream stream() {
        return connection.stream();
    }

    public void send(Message message) {
        stream().send(message);
    }

    /** Says, whenever it is asked, whether all that has been sent so far has arrived, or was for a process that is gone. */
    public BooleanSupplier receipt() {
        ResumableStream sentOn = stream();
        long sent = sentOn.sent();
        return () -> stream() != sentOn || sentOn.acknowledged() >= sent;
    }

    /** Gives its place to a new process. */
    void replaceConnection(MemberConnection next) {
        stream().close();
        connection = next;
    }

    public List<Integer> seats() {
        return seats;
    }

    public boolean isPlayer() {
        return !seats.isEmpty();
    }

    /** How long it is since a datagram came from it. */
    public long silentNanos() {
        return connection.silence().nanos();
    }

    /** An upper bound for most packets' way between it and the room; 0 until the first pong. */
    public double oneWayNanos() {
        return link().roundTrip().oneWayBoundNanos();
    }

    void setSeats(List<Integer> seats) {
        this.seats = seats;
    }

    int maxSeats() {
        return Math.max(1, who.seatNames.size());
    }

    /** The name on one of its seats. */
    public String nameOn(int seat) {
        int index = seats.indexOf(seat);
        String given = index < who.seatNames.size() ? who.seatNames.get(index) : "";
        return !given.isEmpty() ? given : index == 0 ? name() : defaultName(seat);
    }

    static String defaultName(int seat) {
        return "Player " + (seat + 1);
    }

    /** The input delay that it has asked for; empty to follow the link. */
    public OptionalInt chosenDelay() {
        return chosenDelay;
    }

    public void chooseDelay(OptionalInt ticks) {
        chosenDelay = ticks;
    }

    /** Takes a ready mark, which counts only for the lobby's current {@code version}. Returns whether that changed anything. */
    boolean mark(Ready mark, int version) {
        newcomer = false;
        boolean changes = mark.version() == version && mark.ready() != (readyForVersion == version) && isPlayer();
        if (changes) {
            readyForVersion = mark.ready() ? version : NOT_READY;
        }
        return changes;
    }

    public boolean isNewcomer() {
        return newcomer;
    }

    public PeakMatchRole matchRole() {
        return matchRole;
    }

    public void raiseMatchRole(PeakMatchRole role) {
        newcomer = false;
        if (role.compareTo(matchRole) > 0) {
            matchRole = role;
        }
    }

    /** Whether a match has asked it to send such messages. */
    public boolean wasAskedFor(Message message) {
        return matchRole.isAskedFor(message) || previousMatchRole.isAskedFor(message);
    }

    boolean cameWhileListed() {
        return cameWhileListed;
    }

    void markCameWhileListed() {
        cameWhileListed = true;
    }

    public void onMatchEnded() {
        previousMatchRole = matchRole;
        matchRole = PeakMatchRole.NONE;
        silentSinceMatch = true;
    }

    public void onDatagram() {
        connection.silence().reset();
        silentSinceMatch = false;
    }

    public boolean isSilentSinceMatch() {
        return silentSinceMatch;
    }

    public boolean isOnline() {
        return online;
    }

    /** Updates what the lobby shows of its link, and says whether a player's has changed by enough to be worth a message. */
    boolean refresh(long now) {
        double rtt = link().roundTrip().nanos();
        int measured = rtt == 0 ? pingMillis : (int) Math.round(rtt / Nanos.MILLI);
        boolean heard = connection.silence().nanos() < OFFLINE_AFTER;
        // Until the first measurement the lobby shows 0, by which the others would misjudge their direct paths.
        int notableChange = isFirstPingPublished ? matchRole.notablePingChange(pingMillis) : 0;
        boolean isNotable = Math.abs(measured - pingMillis) > notableChange;
        boolean changed = heard != online || (isNotable && now >= pingShownUntil);
        if (changed) {
            pingShownUntil = matchRole == PeakMatchRole.NONE ? now : now + PING_UPDATE_INTERVAL_IN_MATCH;
            pingMillis = measured;
            online = heard;
        }
        isFirstPingPublished |= rtt != 0 && pingMillis == measured;
        return changed && isPlayer();
    }

    /** A ready mark counts only once datagrams are known to pass, so a match never starts with a seat that cannot play. */
    Lobby.Member lobbyEntry(int version) {
        boolean ready = readyForVersion == version && link().hasPath() && connection.hasReturned();
        return new Lobby.Member(id(), name(), identity(), seats, ready, online, pingMillis);
    }

    /** {@code version} is the lobby's. */
    MemberRecord toRecord(int version) {
        return new MemberRecord(
                id(),
                name(),
                identity(),
                who.tokenDigest,
                who.banIds,
                who.seatNames,
                seats,
                chosenDelay,
                readyForVersion == version,
                cameWhileListed,
                connection.processId(),
                link().isTunnelOnly());
    }

    static Member recover(MemberRecord record, int version, MemberConnection connection, MemoryAccount memory) {
        AuthResult auth = AuthResult.verified(record.identity(), "").chargedTo(memory);
        var member = new Member(
                new Identity(
                        record.id(), record.name(), auth, record.tokenDigest(), record.banIds(), record.seatNames()),
                connection);
        member.seats = record.seats();
        member.chosenDelay = record.chosenDelay();
        member.readyForVersion = record.ready() ? version : NOT_READY;
        member.cameWhileListed = record.cameWhileListed();
        member.newcomer = false;
        member.silentSinceMatch = true;
        return member;
    }
}
