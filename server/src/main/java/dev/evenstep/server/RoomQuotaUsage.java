package dev.evenstep.server;

import dev.evenstep.Bytes;
import dev.evenstep.server.cluster.Digests;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.security.MessageDigest;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** What one room holds of the server's members and bots, and whom each counts against. Any thread may read it; the room's loop changes it. */
final class RoomQuotaUsage {
    private final RoomRegistry rooms;
    private final InetAddress creator;
    private final Map<Integer, MemberOrigin> guests = new ConcurrentHashMap<>();
    private int bots;

    /** A member's token, the address whose quota it counts against, and the one that it last called from. */
    record MemberOrigin(Bytes token, InetAddress charged, InetAddress latest) {}

    /** Bots count against {@code creator}. */
    RoomQuotaUsage(RoomRegistry rooms, InetAddress creator) {
        this.rooms = rooms;
        this.creator = creator;
    }

    /** Takes on what a room held at another node, or throws {@link IllegalArgumentException}. */
    void inherit(MigrationPayload payload) {
        payload.guests().forEach((id, guest) -> {
            rooms.memberQuota.inherit(guest.charged(), 1);
            guests.put(id, guest);
        });
        int needed = payload.roomSnapshot().rules().views().bots();
        rooms.botQuota.inherit(creator, needed);
        bots = needed;
    }

    /** By their members' ids. */
    Map<Integer, MemberOrigin> guests() {
        return Map.copyOf(guests);
    }

    boolean knows(Bytes token) {
        return guests.values().stream()
                .anyMatch(guest -> MessageDigest.isEqual(guest.token().toArray(), token.toArray()));
    }

    Set<String> tokenDigests() {
        return guests.values().stream().map(guest -> Digests.of(guest.token())).collect(Collectors.toSet());
    }

    /** Where each member last called from, by its id. */
    Map<Integer, String> addresses() {
        var addresses = new HashMap<Integer, String>();
        guests.forEach((id, guest) -> addresses.put(id, NetUtil.toAddressString(guest.latest())));
        return addresses;
    }

    /** Takes over the caller's place in the quota. */
    void joined(int member, RoomConnectionBridge bridge) {
        guests.put(member, new MemberOrigin(bridge.token, bridge.address, bridge.address));
        bridge.holdsPlace = false;
    }

    /** Notes where a member calls from, and gives back any place that the caller did not need. */
    void called(RoomConnectionBridge bridge) {
        guests.replaceAll((id, guest) -> guest.token().equals(bridge.token)
                ? new MemberOrigin(guest.token(), guest.charged(), bridge.address)
                : guest);
        if (bridge.holdsPlace) {
            rooms.releaseMember(bridge.address);
        }
    }

    void left(int member) {
        MemberOrigin guest = guests.remove(member);
        if (guest != null) {
            rooms.releaseMember(guest.charged());
        }
    }

    /** Holds at least that many, or throws {@link ResourceQuota.Exhausted}. */
    void requireBots(int needed) {
        int more = Math.max(0, needed - bots);
        rooms.botQuota.require(creator, more);
        bots += more;
    }

    /** Gives back the bots of rules that were replaced, or that the room did not adopt after all. */
    void keepBots(int needed) {
        if (needed < bots) {
            rooms.botQuota.release(creator, bots - needed);
            bots = needed;
        }
    }

    void releaseAll() {
        List.copyOf(guests.keySet()).forEach(this::left);
        keepBots(0);
    }
}
