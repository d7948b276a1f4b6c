package dev.evenstep.server.rooms;

import static java.util.Objects.requireNonNullElse;

import dev.evenstep.Limits;
import dev.evenstep.protocol.Codec;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * What a server itself keeps in a room's record.
 *
 * @param fromPlayer whether the room was once in a player's process, which may have forged all of it
 * @param origins by the members' ids
 * @param replayFile the name of its match's recording; empty if there is none
 */
record ServerRoomData(
        InetAddress creator, boolean entered, boolean fromPlayer, Map<Integer, Origin> origins, String replayFile) {
    /** The address whose quota a member counts against, and the one that it last called from. */
    record Origin(InetAddress charged, InetAddress latest) {}

    private static final Codec<InetAddress> ADDRESS =
            Codec.text(Limits.IDENTITY_CHARACTERS).map(ServerRoomData::address, NetUtil::toAddressString);

    private static final Codec<Origin> ORIGIN =
            Codec.record(f -> new Origin(f.next(Origin::charged, ADDRESS), f.next(Origin::latest, ADDRESS)));

    private static final Codec<Map<Integer, Origin>> ORIGINS = Codec.record(f -> {
        var origins = new TreeMap<>(requireNonNullElse(f.written(), Map.<Integer, Origin>of()));
        f.io().entries(origins, ORIGIN);
        return origins;
    });

    static final Codec<ServerRoomData> CODEC = Codec.record(f -> new ServerRoomData(
            f.next(ServerRoomData::creator, ADDRESS),
            f.next(ServerRoomData::entered, Codec.BOOL),
            f.next(ServerRoomData::fromPlayer, Codec.BOOL),
            f.next(ServerRoomData::origins, ORIGINS),
            f.next(ServerRoomData::replayFile, Codec.text(100))));

    /** All of a player's room counts against that player's address. */
    static ServerRoomData ofPlayer(InetAddress host) {
        return new ServerRoomData(host, true, true, Map.of(), "");
    }

    /** Takes from a quota. A room that comes straight from a player is held to its address's share, which a node has judged for any other. */
    void charge(ResourceQuota quota, InetAddress address, int count) {
        if (fromPlayer && origins.isEmpty()) {
            quota.require(address, count);
        } else {
            quota.inherit(address, count);
        }
    }

    Origin originOf(int member) {
        return origins.getOrDefault(member, new Origin(creator, creator));
    }

    private static InetAddress address(String text) {
        InetAddress address = NetUtil.createInetAddressFromIpAddressString(text);
        return Optional.ofNullable(address).orElseThrow(() -> new IllegalArgumentException("an address"));
    }

    ServerRoomData withoutReplayFile() {
        return new ServerRoomData(creator, entered, fromPlayer, origins, "");
    }
}
