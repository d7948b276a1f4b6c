package dev.evenstep.server;

import dev.evenstep.Bytes;
import dev.evenstep.Refusal;
import dev.evenstep.net.ServerAddress;
import dev.evenstep.net.port.Address;
import dev.evenstep.net.port.ControlStream;
import dev.evenstep.protocol.Message.Create;
import dev.evenstep.protocol.Message.Created;
import dev.evenstep.server.cluster.CodeClaim;
import dev.evenstep.server.cluster.Digests;
import dev.evenstep.server.cluster.Directory;
import dev.evenstep.server.cluster.DirectoryCache;
import dev.evenstep.server.cluster.MigrationReceiver;
import dev.evenstep.server.cluster.NatsSettings;
import dev.evenstep.server.cluster.NodeInfo;
import dev.evenstep.server.cluster.RoomPlacement;
import java.io.IOException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes a server a node of a cluster. Nothing here waits for NATS, but for starting and closing. */
final class Cluster implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Cluster.class);
    private static final NodeInfo.Load FULL = new NodeInfo.Load(0, NodeInfo.Space.NONE);

    final Directory directory;

    private final RoomRegistry rooms;
    private final RoomPlacement placement = new RoomPlacement();
    private final RoomMigrator migrator;

    private final String id;
    private final String secret;
    private final List<String> games;
    private final Supplier<ServerAddress> address;
    private final Supplier<String> htttp;

    /** The other nodes that were alive at the last {@link #checkNodes}, by their ids. */
    private Map<String, NodeInfo> living = Map.of();

    /** {@code address} and {@code htttp} are asked for each heartbeat, since a new key changes them. */
    Cluster(
            NatsSettings access,
            Supplier<ServerAddress> address,
            Supplier<String> htttp,
            RoomRegistry rooms,
            Consumer<Bytes> guessedElsewhere)
            throws IOException {
        this.rooms = rooms;
        this.address = address;
        this.htttp = htttp;
        id = randomHex(8);
        secret = randomHex(32);
        games = rooms.games.stream().map(type -> Digests.of(type.info())).toList();
        directory = new Directory(access, this::self, guessedElsewhere);
        migrator = new RoomMigrator(rooms, directory, placement, this::claim);
    }

    private String randomHex(int length) {
        var bytes = new byte[length];
        rooms.random.nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }

    String address() {
        ServerAddress own = address.get();
        return new Address(own.host(), own.port()) + own.path();
    }

    private NodeInfo self() {
        return self(rooms.load());
    }

    private NodeInfo self(NodeInfo.Load load) {
        return new NodeInfo(
                id, address(), address.get().toString(), secret, htttp.get(), games, rooms.replays.isPresent(), load);
    }

    /** Logs and counts the nodes that have come or gone since the last call. It is for one thread. */
    void checkNodes() {
        Map<String, NodeInfo> now =
                directory.cache.living().stream().collect(Collectors.toMap(NodeInfo::id, node -> node));
        now.values().stream().filter(node -> !living.containsKey(node.id())).forEach(node -> {
            LOG.info("the node {} is in the cluster", node);
            rooms.metrics.event(Metrics.Event.NODE_JOINED);
        });
        living.values().stream().filter(node -> !now.containsKey(node.id())).forEach(node -> {
            if (directory.cache.hasDeparted(node)) {
                LOG.info("the node {} has left the cluster", node);
            } else {
                LOG.warn(
                        "the node {} is gone. It had {} rooms, members and bots",
                        node,
                        node.load().weight());
                rooms.metrics.event(Metrics.Event.NODE_LOST);
            }
        });
        living = now;
    }

    /** How many nodes are in good health, with this one. */
    int nodes() {
        return 1 + directory.cache.peers().size();
    }

    /** The node that a new room should be on, unless that is this one or none can take it. */
    Optional<NodeInfo> place(Create create) {
        boolean connected = directory.trouble().isEmpty();
        NodeInfo self = directory.claimedCodes.spare().isPresent() ? self() : self(FULL);
        List<NodeInfo> nodes =
                Stream.concat(Stream.of(self), directory.cache.peers().stream()).toList();
        String game = Digests.of(create.game());
        var needed = new NodeInfo.Space(1, 1, create.rules().views().bots());
        List<NodeInfo> able = placement.rank(
                nodes,
                needed,
                Optional.of(create.game())
                        .filter(wanted ->
                                nodes.stream().anyMatch(node -> node.games().contains(game))));
        // Loads change, so a client that went on looking for the least might never arrive. Without NATS they are not
        // known.
        if (able.isEmpty()
                || able.get(0).equals(self)
                || (able.contains(self) && (create.redirected() || !connected))) {
            return Optional.empty();
        }
        placement.sent(able.get(0), new NodeInfo.Space(1, 0, needed.bots()));
        return Optional.of(able.get(0));
    }

    /** Throws {@link ResourceQuota.Exhausted} if it has none left. */
    Created spareCode() {
        return directory
                .claimedCodes
                .spare()
                .orElseThrow(() -> new ResourceQuota.Exhausted(new Refusal(
                        Refusal.Reason.SERVER_FULL,
                        "The server cannot get a new code from its cluster. Try again in a little while.")));
    }

    /** The rooms of the other nodes. */
    Stream<DirectoryCache.Found> elsewhere() {
        return directory
                .cache
                .all()
                .filter(found ->
                        found.claim().room() != null && rooms.find(found.code()).isEmpty());
    }

    void opened(ServedRoom room) {
        directory.claimedCodes.hold(room.code, () -> claim(room));
    }

    private CodeClaim claim(ServedRoom room) {
        return new CodeClaim(
                id,
                room.moves,
                Digests.of(room.secret),
                room.sign(),
                room.summary().tickOrNull());
    }

    /** Returns who hears a new stream, which may be from another node. */
    ControlStream.Receiver receiverFor(ControlStream stream, ControlStream.Receiver player) {
        return new MigrationReceiver(
                rooms.front, stream, self(FULL), player, rooms.memory.sharedAccount(), rooms::stage);
    }

    /** Moves every room that can move, until none is left. */
    void drain() {
        directory.nudge();
        migrator.start();
    }

    @Override
    public void close() {
        migrator.close();
        directory.close();
    }
}
