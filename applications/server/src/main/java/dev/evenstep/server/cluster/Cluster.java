package dev.evenstep.server.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;

import dev.evenstep.Bytes;
import dev.evenstep.Refusal;
import dev.evenstep.RoomCode;
import dev.evenstep.net.ServerAddress;
import dev.evenstep.net.backup.StandbyRooms;
import dev.evenstep.protocol.Message.Create;
import dev.evenstep.protocol.Message.Created;
import dev.evenstep.server.config.NatsSettings;
import dev.evenstep.server.metrics.Metrics;
import dev.evenstep.server.rooms.ResourceQuota;
import dev.evenstep.server.rooms.RoomRegistry;
import dev.evenstep.server.rooms.ServedRoom;
import dev.evenstep.server.rooms.ServerServices;
import java.io.IOException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes a server a node of a cluster. Nothing here waits for NATS, but for starting and closing. */
public final class Cluster implements RoomRegistry.CodeSource, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Cluster.class);
    private static final NodeInfo.Load FULL = new NodeInfo.Load(0, NodeInfo.Space.NONE);

    private final ServerServices services;
    private final RoomRegistry rooms;
    private final Directory directory;
    private final RoomPlacement placement = new RoomPlacement();
    private final RoomMigrator migrator;
    private final NodeLinks links;
    private final BackupAssigner backups;
    private final StandbyRooms standby;
    private final String id = randomHex(8);
    private final String secret = randomHex(32);
    private final List<String> games;
    private final Supplier<ServerAddress> address;
    private final Supplier<String> htttp;

    /** The other nodes that were alive at the last {@link #checkNodes}, by their ids. */
    private Map<String, NodeInfo> living = Map.of();

    /** {@code address} and {@code htttp} are asked for each heartbeat, since a new key changes them. */
    public Cluster(
            NatsSettings nats,
            ServerServices services,
            RoomRegistry rooms,
            StandbyRooms standby,
            Supplier<ServerAddress> address,
            Supplier<String> htttp,
            Consumer<Bytes> guessedElsewhere)
            throws IOException {
        this.services = services;
        this.rooms = rooms;
        this.address = address;
        this.htttp = htttp;
        games = services.games().stream().map(type -> Digests.of(type.info())).toList();
        directory = new Directory(nats, () -> self(load()), guessedElsewhere);
        this.standby = standby;
        links = new NodeLinks(services.front(), self(FULL));
        backups = new BackupAssigner(rooms, directory.cache(), links);
        migrator = new RoomMigrator(services, rooms, directory, placement, links);
    }

    private static String randomHex(int length) {
        var bytes = new byte[length];
        new SecureRandom().nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }

    /** Returns once the first try to reach NATS has worked or failed. */
    public void start() {
        rooms.useCodesOf(this);
        directory.start();
        backups.start();
    }

    /** Why this node cannot reach NATS just now, if it cannot. */
    public Optional<String> trouble() {
        return directory.trouble();
    }

    public String address() {
        return address.get().location();
    }

    private NodeInfo self(NodeInfo.Load load) {
        boolean records = services.replays().isPresent();
        return new NodeInfo(id, address(), address.get().toString(), secret, htttp.get(), games, records, load);
    }

    private NodeInfo.Load load() {
        ServerServices.Quotas quotas = services.quotas();
        List<ResourceQuota> all = List.of(quotas.rooms(), quotas.members(), quotas.bots());
        int weight = all.stream().mapToInt(ResourceQuota::taken).sum();
        var free = new NodeInfo.Space(
                quotas.rooms().free(), quotas.members().free(), quotas.bots().free());
        boolean healthy = !rooms.isDraining() && !rooms.hasStuckThread();
        boolean open = healthy && services.memory().admitsNewcomers();
        return new NodeInfo.Load(weight, open ? free : NodeInfo.Space.NONE);
    }

    /** Logs and counts the nodes that have come or gone since the last call. It is for one thread. */
    public void checkNodes() {
        Map<String, NodeInfo> now = directory.cache().living().stream().collect(toMap(NodeInfo::id, node -> node));
        now.values().stream().filter(node -> !living.containsKey(node.id())).forEach(node -> {
            LOG.info("the node {} is in the cluster", node);
            services.metrics().event(Metrics.Event.NODE_JOINED);
        });
        living.values().stream().filter(node -> !now.containsKey(node.id())).forEach(node -> {
            int weight = node.load().weight();
            services.front().execute(() -> standby.onHostDead(NodeLinks.senderOf(node)));
            if (directory.cache().hasDeparted(node)) {
                LOG.info("the node {} has left the cluster", node);
            } else {
                LOG.warn("the node {} is gone. It had {} rooms, members and bots", node, weight);
                services.metrics().event(Metrics.Event.NODE_LOST);
            }
        });
        living = now;
    }

    /** How many nodes are in good health, with this one. */
    public int nodes() {
        return 1 + directory.cache().peers().size();
    }

    public int spareCodes() {
        return directory.claimedCodes().spares();
    }

    /** The other node that has this code. */
    public Optional<DirectoryCache.Found> find(RoomCode code) {
        return directory.cache().find(code);
    }

    /** The other node that can take over the room with this code, whose own node is dead. */
    public Optional<DirectoryCache.Found> findBackup(RoomCode code) {
        return directory.cache().findBackup(code);
    }

    @Override
    public boolean isTakenElsewhere(RoomCode code) {
        return directory.cache().claim(code).isPresent();
    }

    /** The rooms of the other nodes. */
    public Stream<DirectoryCache.Found> elsewhere() {
        Stream<DirectoryCache.Found> codes = directory.cache().all();
        return codes.filter(found ->
                found.claim().room() != null && rooms.find(found.code()).isEmpty());
    }

    /** Tells the other nodes, so that a guesser gains nothing from their number. */
    public void onWrongGuess(Bytes guesser) {
        directory.guessedWrongly(guesser);
    }

    /** The node that a new room should be on, unless that is this one or none can take it. */
    public Optional<NodeInfo> place(Create create) {
        NodeInfo self = self(spareCodes() > 0 ? load() : FULL);
        List<NodeInfo> nodes = Stream.concat(Stream.of(self), directory.cache().peers().stream())
                .toList();
        String game = Digests.of(create.game());
        boolean anyHasCode = nodes.stream().anyMatch(node -> node.games().contains(game));
        var needed = new NodeInfo.Space(1, 1, create.rules().views().bots());
        List<NodeInfo> able = placement.rank(nodes, needed, anyHasCode ? Optional.of(create.game()) : Optional.empty());
        // Loads change, so a client that went on looking for the least might never arrive. Without NATS they are
        // unknown.
        boolean settles =
                able.contains(self) && (create.redirected() || trouble().isPresent());
        if (able.isEmpty() || able.get(0).equals(self) || settles) {
            return Optional.empty();
        }
        placement.sent(able.get(0), new NodeInfo.Space(1, 0, needed.bots()));
        return Optional.of(able.get(0));
    }

    @Override
    public Created next() {
        String message = "The server cannot get a new code from its cluster. Try again in a little while.";
        var none = new Refusal(Refusal.Reason.SERVER_FULL, message);
        return directory.claimedCodes().spare().orElseThrow(() -> new ResourceQuota.Exhausted(none));
    }

    @Override
    public void opened(ServedRoom room) {
        directory
                .claimedCodes()
                .hold(
                        room.id().code(),
                        () -> CodeClaim.of(
                                id, room, room.environment().backup().link().flatMap(links::nodeOf)));
    }

    @Override
    public void closed(ServedRoom room) {
        directory.claimedCodes().release(room.id().code());
    }

    /** Whether {@code key} shows that its holder is a node of this cluster. */
    public boolean isNodeKey(String key) {
        return MessageDigest.isEqual(key.getBytes(UTF_8), secret.getBytes(UTF_8));
    }

    /** Takes no new rooms, and moves every room that can move, until none is left. */
    public void drain() {
        rooms.drain(room -> {});
        directory.nudge();
        migrator.start();
    }

    @Override
    public void close() {
        migrator.close();
        backups.close();
        links.close();
        directory.close();
    }
}
