package dev.evenstep.server.cluster;

import static java.util.Objects.requireNonNull;

import dev.evenstep.RoomCode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * This node's copy of the directory, which any thread may read without waiting. Ages are on the clock of NATS, as this
 * node's own heartbeats show it. So machines need not agree on the time, and nothing ages while NATS is away.
 */
public final class DirectoryCache {
    /** A node that has been silent for this long is dead, and its codes lead nowhere. */
    static final long DEAD_MILLIS = 5000;

    /** NATS forgets whatever has not been written again within this time, and tells nobody. */
    static final long LIFE_MILLIS = 30_000;

    /** A node that has missed two heartbeats is given nothing new. */
    private static final long DOUBTFUL_MILLIS = 2500;

    private final Map<String, Stamped<NodeInfo>> nodes = new ConcurrentHashMap<>();
    private final Map<RoomCode, Stamped<CodeClaim>> claims = new ConcurrentHashMap<>();

    /** When each node that stopped in order deleted its record, by its id. */
    private final Map<String, Long> departures = new ConcurrentHashMap<>();

    private final NodeInfo self;
    private volatile long now;

    private record Stamped<T>(T value, long millis) {}

    /** A code that a living node other than this one holds. */
    public record Found(RoomCode code, NodeInfo node, CodeClaim claim) {
        /** For a code that has a room. */
        public CodeClaim.RoomInfo room() {
            return requireNonNull(claim.room());
        }
    }

    DirectoryCache(NodeInfo self) {
        this.self = self;
    }

    public Optional<Found> find(RoomCode code) {
        return claim(code)
                .flatMap(claim -> Optional.ofNullable(nodes.get(claim.node()))
                        .filter(node -> isPeer(node, DEAD_MILLIS))
                        .map(node -> new Found(code, node.value(), claim)));
    }

    /** The backup of a room whose own node is dead, if that is another living node. */
    public Optional<Found> findBackup(RoomCode code) {
        return claim(code)
                .flatMap(claim -> Optional.ofNullable(claim.backup())
                        .map(nodes::get)
                        .filter(node -> isPeer(node, DEAD_MILLIS))
                        .map(node -> new Found(code, node.value(), claim)));
    }

    /** The codes of all other nodes. */
    public Stream<Found> all() {
        return claims.keySet().stream().flatMap(code -> find(code).stream());
    }

    /** The other nodes that are in good health. */
    public List<NodeInfo> peers() {
        return heardWithin(DOUBTFUL_MILLIS);
    }

    /** The other nodes that are not dead. */
    public List<NodeInfo> living() {
        return heardWithin(DEAD_MILLIS);
    }

    private List<NodeInfo> heardWithin(long millis) {
        Stream<Stamped<NodeInfo>> all = nodes.values().stream();
        return all.filter(node -> isPeer(node, millis)).map(Stamped::value).toList();
    }

    /** Whether a node that is no longer {@linkplain #living living} said that it was stopping, rather than fall silent. */
    public boolean hasDeparted(NodeInfo node) {
        return departures.containsKey(node.id());
    }

    // One with this node's address is its own earlier run, and sending anyone there would send them round in a circle.
    private boolean isPeer(Stamped<NodeInfo> node, long timeout) {
        return now - node.millis() < timeout && !hasOwnAddress(node.value());
    }

    boolean hasOwnAddress(NodeInfo node) {
        return node.address().equals(self.address());
    }

    Optional<CodeClaim> claim(RoomCode code) {
        return Optional.ofNullable(claims.get(code)).map(Stamped::value);
    }

    void put(NodeInfo node, long millis) {
        nodes.put(node.id(), new Stamped<>(node, millis));
    }

    void put(RoomCode code, CodeClaim claim, long millis) {
        var heard = new Stamped<>(claim, millis);
        claims.merge(code, heard, (known, same) -> claim.epoch() < known.value().epoch() ? known : heard);
    }

    /** For what this node knows before NATS does. */
    void put(RoomCode code, CodeClaim claim) {
        put(code, claim, now);
    }

    void nodeDeparted(String id, long millis) {
        departures.put(id, millis);
        removeNode(id);
    }

    void removeNode(String id) {
        nodes.remove(id);
    }

    void remove(RoomCode code) {
        claims.remove(code);
    }

    void advance(long millis) {
        now = millis;
        nodes.values().removeIf(node -> millis - node.millis() > LIFE_MILLIS);
        departures.values().removeIf(departed -> millis - departed > LIFE_MILLIS);
        claims.values().removeIf(claim -> millis - claim.millis() > LIFE_MILLIS);
    }
}
