package dev.evenstep.server.cluster;

import dev.evenstep.Bytes;
import dev.evenstep.Listing;
import java.net.InetAddress;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A node's hold on a code.
 *
 * @param moves how often the room has moved. Of two claims, the one with more is the later
 * @param secretDigest of the secret in the room's invites, so that every node knows an invite before the room exists
 * @param room null while the node only keeps the code for its next room
 * @param tick null between matches. A new tick alone is not worth a write
 */
public record CodeClaim(
        String node,
        int moves,
        String secretDigest,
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
            Set<String> tokens) {}

    public boolean knows(Bytes token) {
        return room != null && room.tokens().contains(Digests.of(token));
    }

    public boolean hasSecret(String secret) {
        return secretDigest.equals(Digests.of(secret));
    }

    /** Whether this caller would learn nothing from finding the room by its code. */
    public boolean isNoSecretFrom(InetAddress bridge) {
        return room != null
                && (room.listing() != null || (room.awaited() && room.creator().equals(bridge.getHostAddress())));
    }

    public CodeClaim movedTo(NodeInfo next) {
        return new CodeClaim(next.id(), moves + 1, secretDigest, room, tick);
    }
}
