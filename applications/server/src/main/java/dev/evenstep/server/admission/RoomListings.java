package dev.evenstep.server.admission;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Bytes;
import dev.evenstep.GameInfo;
import dev.evenstep.Listing;
import dev.evenstep.net.address.AddressQuota;
import dev.evenstep.server.cluster.Cluster;
import dev.evenstep.server.cluster.Digests;
import dev.evenstep.server.cluster.DirectoryCache.Found;
import dev.evenstep.server.rooms.RoomRegistry;
import dev.evenstep.server.rooms.ServedRoom;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Gathers the listed rooms of a server and of its cluster. */
final class RoomListings {
    /** So that one range of addresses cannot crowd every other open room off the list. */
    private static final int OPEN_ROOMS_OF_ONE_RANGE = 20;

    private final Map<Bytes, Integer> openRooms = new HashMap<>();
    private final List<Listing> found = new ArrayList<>();

    private RoomListings() {}

    /** Of one {@code game}, or of all. Those with a free seat come first, and of those the lobbies. */
    static List<Listing> of(RoomRegistry rooms, Optional<Cluster> cluster, Optional<GameInfo> game) {
        var listings = new RoomListings();
        for (ServedRoom room : rooms.all().toList()) {
            if (game.map(room.id().game()::equals).orElse(true)) {
                room.listing()
                        .ifPresent(listing -> listings.add(listing, room.id().creator()));
            }
        }
        Optional<String> digest = game.map(Digests::of);
        cluster.stream().flatMap(Cluster::elsewhere).map(Found::room).forEach(room -> {
            if (room.listing() != null && digest.map(room.gameDigest()::equals).orElse(true)) {
                InetAddress creator = NetUtil.createInetAddressFromIpAddressString(room.creator());
                listings.add(room.listing(), requireNonNull(creator));
            }
        });
        Comparator<Listing> openFirst = Comparator.comparing(room -> room.freeSeats() == 0);
        listings.found.sort(openFirst.thenComparing(Listing::playing));
        return listings.found.stream().limit(Listing.MOST).toList();
    }

    private void add(Listing listing, InetAddress creator) {
        if (listing.freeSeats() == 0
                || openRooms.merge(AddressQuota.widestRange(creator), 1, Integer::sum) <= OPEN_ROOMS_OF_ONE_RANGE) {
            found.add(listing);
        }
    }
}
