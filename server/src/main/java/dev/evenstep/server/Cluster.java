package dev.evenstep.server;

import dev.evenstep.Refusal;
import dev.evenstep.RoomCode;
import dev.evenstep.net.port.Address;
import dev.evenstep.net.port.ControlStream;
import dev.evenstep.server.cluster.Access;
import dev.evenstep.server.cluster.Claim;
import dev.evenstep.server.cluster.Digests;
import dev.evenstep.server.cluster.Directory;
import dev.evenstep.server.cluster.Dock;
import dev.evenstep.server.cluster.Mirror;
import dev.evenstep.server.cluster.Node;
import dev.evenstep.server.cluster.Placement;
import dev.evenstep.wire.Message.Create;
import java.io.IOException;
import java.net.InetAddress;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Makes a server a node of a cluster. Nothing here waits for NATS, but for starting and closing. */
final class Cluster implements AutoCloseable {
    final Directory directory;

    private final Rooms rooms;
    private final Placement placement = new Placement();
    private final Mover mover;

    /** This node, but for its load. */
    private final Node identity;

    Cluster(
            Access access,
            Address address,
            String pin,
            String htttp,
            Rooms rooms,
            Consumer<InetAddress> guessedElsewhere)
            throws IOException {
        this.rooms = rooms;
        identity = new Node(
                randomHex(8),
                address.host(),
                address.port(),
                pin,
                randomHex(32),
                htttp,
                rooms.games.stream().map(type -> Digests.of(type.info())).toList(),
                rooms.replays.isPresent(),
                new Node.Load(0, Node.Space.NONE));
        directory = new Directory(access, this::self, guessedElsewhere);
        mover = new Mover(rooms, directory, placement, this::claim);
    }

    private String randomHex(int length) {
        var bytes = new byte[length];
        rooms.random.nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }

    String address() {
        return identity.address();
    }

    private Node self() {
        return identity.with(rooms.load());
    }

    /** How many nodes are in good health, with this one. */
    int nodes() {
        return 1 + directory.mirror.peers().size();
    }

    /** The node that a new room should be on, unless that is this one or none can take it. */
    Optional<Node> place(Create create) {
        boolean connected = directory.trouble().isEmpty();
        Node self = directory.holdings.spare().isPresent() ? self() : identity;
        List<Node> nodes = Stream.concat(Stream.of(self), directory.mirror.peers().stream())
                .toList();
        String game = Digests.of(create.game());
        var needed = new Node.Space(1, 1, create.rules().views().bots());
        List<Node> able = placement.rank(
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
        placement.sent(able.get(0), new Node.Space(1, 0, needed.bots()));
        return Optional.of(able.get(0));
    }

    /** Throws {@link Ration.Spent} if it has none left. */
    RoomCode spareCode() {
        return directory
                .holdings
                .spare()
                .orElseThrow(() -> new Ration.Spent(new Refusal(
                        Refusal.Reason.SERVER_FULL,
                        "The server cannot get a new code from its cluster. Try again in a little while.")));
    }

    /** The rooms of the other nodes. */
    Stream<Mirror.Found> elsewhere() {
        return directory
                .mirror
                .all()
                .filter(found ->
                        found.claim().room() != null && rooms.find(found.code()).isEmpty());
    }

    void opened(ServedRoom room) {
        directory.holdings.hold(room.code, () -> claim(room));
    }

    private Claim claim(ServedRoom room) {
        return new Claim(identity.id(), room.moves, room.sign(), room.summary().tickOrNull());
    }

    /** Returns who hears a new stream, which may be from another node. */
    ControlStream.Receiver dock(ControlStream stream, ControlStream.Receiver player) {
        return new Dock(rooms.front, stream, identity, player, rooms::stage);
    }

    /** Moves every room that can move, until none is left. */
    void drain() {
        directory.nudge();
        mover.start();
    }

    @Override
    public void close() {
        mover.close();
        directory.close();
    }
}
