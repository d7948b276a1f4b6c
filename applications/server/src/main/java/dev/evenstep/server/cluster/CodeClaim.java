package dev.evenstep.server.cluster;

import dev.evenstep.Listing;
import dev.evenstep.Text;
import dev.evenstep.net.host.GuessRateLimiter.Claim;
import dev.evenstep.protocol.Message.RoomRequest;
import dev.evenstep.server.rooms.RoomIdentity;
import dev.evenstep.server.rooms.RoomOccupancy;
import dev.evenstep.server.rooms.RoomSummary;
import dev.evenstep.server.rooms.ServedRoom;
import java.net.InetAddress;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A node's hold on a code.
 *
 * @param epoch that of the room. Of two claims, the one with the higher is the later
 * @param secretDigest of the secret in the room's invites, so that every node knows an invite before the room exists
 * @param backup the id of the node that has the room's journal; null if none has
 * @param room null while the node only keeps the code for its next room
 * @param tick null between matches. A new tick alone is not worth a write
 */
public record CodeClaim(
        String node,
        int epoch,
        String secretDigest,
        @Nullable String backup,
        @Nullable RoomInfo room,
        @Nullable Integer tick) {
    /**
     * What other nodes need to know of a room.
     *
     * @param number what its own node calls it
     * @param gameDigest tells one version of a game from another
     * @param seats null while it is empty
     * @param awaited whether nobody has joined it yet
     * @param tokens the digests of its members' tokens
     */
    public record RoomInfo(
            long number,
            String game,
            String gameDigest,
            String access,
            int players,
            int bots,
            @Nullable Integer seats,
            int spectators,
            boolean playing,
            @Nullable Listing listing,
            String creator,
            boolean awaited,
            Set<String> tokens) {
        /** For any thread. */
        public static RoomInfo of(ServedRoom room) {
            RoomIdentity id = room.id();
            RoomSummary now = room.summary();
            RoomOccupancy occupancy = room.environment().occupancy();
            return new RoomInfo(
                    id.serial(),
                    id.game().name(),
                    Digests.of(id.game()),
                    Text.slug(now.access()),
                    now.players(),
                    now.bots(),
                    now.seatsOrNull(),
                    now.spectators(),
                    now.tick().isPresent(),
                    room.listing().orElse(null),
                    id.creator().getHostAddress(),
                    !occupancy.wasEntered(),
                    occupancy.tokenDigests().map(Digests::of).collect(Collectors.toSet()));
        }
    }

    /** The claim of the node with that id on one of its rooms. */
    static CodeClaim of(String node, ServedRoom room, Optional<String> backup) {
        String digest = Digests.of(room.id().secret());
        Integer tick = room.summary().tickOrNull();
        return new CodeClaim(node, room.id().epoch(), digest, backup.orElse(null), RoomInfo.of(room), tick);
    }

    /** How a {@code request} from that address stands to the room. */
    public Claim judge(RoomRequest request, InetAddress from) {
        boolean isMember = room != null
                && room.tokens().contains(Digests.of(request.token().sha256()));
        if (isMember || secretDigest.equals(Digests.of(request.credentials().secret()))) {
            return Claim.PROVEN;
        }
        boolean isCreator = room != null && room.awaited() && room.creator().equals(from.getHostAddress());
        return isCreator || (room != null && room.listing() != null) ? Claim.PUBLIC_CODE : Claim.RIGHT_CODE;
    }

    CodeClaim afterMove() {
        return new CodeClaim(node, epoch + 1, secretDigest, null, room, tick);
    }
}
