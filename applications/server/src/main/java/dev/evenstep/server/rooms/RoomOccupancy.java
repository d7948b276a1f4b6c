package dev.evenstep.server.rooms;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Bytes;
import dev.evenstep.Refusal;
import dev.evenstep.journal.MemberRecord;
import dev.evenstep.journal.RoomRecord;
import dev.evenstep.lobby.AuthResult;
import dev.evenstep.net.netty.ProcessClock;
import dev.evenstep.protocol.Message.Hello;
import dev.evenstep.protocol.Message.RoomRequest;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one room holds of the server's quotas of members and bots, and whose address each counts against. Any thread may read it; the
 * room's loop changes it.
 */
public final class RoomOccupancy {
    /** Someone whose first message has reached the room. */
    record Caller(InetAddress address, RoomRequest request, AuthResult auth) {}

    /** The digest of a member's token, and its addresses. */
    private record MemberOrigin(Bytes tokenDigest, InetAddress charged, InetAddress latest) {}

    private final ServerServices.Quotas quotas;
    private final InetAddress creator;
    private final Map<Integer, MemberOrigin> members = new ConcurrentHashMap<>();
    private int bots;
    private long leftAt = ProcessClock.now();
    private volatile boolean entered;

    /** The caller whose first message the room is reading. */
    private @Nullable Caller caller;

    /** Whether that caller holds a place in the quota, which it keeps only if it becomes a member. */
    private boolean callerHoldsPlace;

    /** Bots count against {@code creator}. */
    RoomOccupancy(ServerServices.Quotas quotas, InetAddress creator) {
        this.quotas = quotas;
        this.creator = creator;
    }

    /** Takes on what a room held before it was recovered, or throws {@link IllegalArgumentException}. */
    void inherit(RoomRecord record, ServerRoomData data) {
        entered = data.entered();
        for (MemberRecord member : record.members()) {
            ServerRoomData.Origin origin = data.originOf(member.id());
            if (!members.containsKey(member.id())) {
                data.charge(quotas.members(), origin.charged(), 1);
                members.put(member.id(), new MemberOrigin(member.tokenDigest(), origin.charged(), origin.latest()));
            }
        }
        int needed = record.rules().views().bots();
        data.charge(quotas.bots(), creator, needed);
        bots = needed;
    }

    /** By their members' ids. */
    Map<Integer, ServerRoomData.Origin> origins() {
        var origins = new HashMap<Integer, ServerRoomData.Origin>();
        members.forEach((id, origin) -> origins.put(id, new ServerRoomData.Origin(origin.charged(), origin.latest())));
        return origins;
    }

    public Stream<Bytes> tokenDigests() {
        return members.values().stream().map(MemberOrigin::tokenDigest);
    }

    public boolean knows(Bytes token) {
        return tokenDigests().anyMatch(token.sha256()::equals);
    }

    /** Whether anyone has ever joined. */
    public boolean wasEntered() {
        return entered;
    }

    /** How long it has had no member. */
    long emptyNanos() {
        return members.isEmpty() ? ProcessClock.now() - leftAt : 0;
    }

    /** Where each member last called from, by its id. */
    Map<Integer, String> addresses() {
        var addresses = new HashMap<Integer, String>();
        members.forEach((id, origin) -> addresses.put(id, NetUtil.toAddressString(origin.latest())));
        return addresses;
    }

    /** Takes a place for a caller that may become a member, unless it has a {@code bar} already. Returns why it may not. */
    Optional<Refusal> beginAdmission(Caller next, Optional<Refusal> bar) {
        caller = next;
        boolean mayJoin = next.request() instanceof Hello && bar.isEmpty();
        Optional<Refusal> refusal = mayJoin ? quotas.members().take(next.address(), 1) : bar;
        callerHoldsPlace = mayJoin && refusal.isEmpty();
        return refusal;
    }

    /** The caller has joined or come back as that member. Returns its address. */
    InetAddress onAdmitted(int member) {
        Caller admitted = requireNonNull(caller);
        MemberOrigin before = members.get(member);
        callerHoldsPlace &= before != null;
        entered = true;
        InetAddress charged = before == null ? admitted.address() : before.charged();
        members.put(member, new MemberOrigin(admitted.request().token().sha256(), charged, admitted.address()));
        return admitted.address();
    }

    void endAdmission() {
        if (callerHoldsPlace) {
            quotas.members().release(requireNonNull(caller).address(), 1);
        }
        caller = null;
    }

    void onLeft(int member) {
        leftAt = ProcessClock.now();
        Optional.ofNullable(members.remove(member))
                .ifPresent(origin -> quotas.members().release(origin.charged(), 1));
    }

    /** Holds at least that many, or throws {@link ResourceQuota.Exhausted}. */
    void requireBots(int needed) {
        int more = Math.max(0, needed - bots);
        quotas.bots().require(creator, more);
        bots += more;
    }

    /** Gives back the bots of rules that were replaced, or that the room did not adopt after all. */
    void keepBots(int needed) {
        quotas.bots().release(creator, Math.max(0, bots - needed));
        bots = Math.min(bots, needed);
    }

    void releaseAll() {
        List.copyOf(members.keySet()).forEach(this::onLeft);
        keepBots(0);
    }
}
