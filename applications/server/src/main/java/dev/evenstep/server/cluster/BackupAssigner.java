package dev.evenstep.server.cluster;

import dev.evenstep.net.ServerAddress;
import dev.evenstep.net.backup.BackedUpJournal;
import dev.evenstep.net.netty.ProcessClock;
import dev.evenstep.net.netty.Threads;
import dev.evenstep.protocol.Message.Redirect;
import dev.evenstep.server.metrics.RateLimitedWarnings;
import dev.evenstep.server.rooms.RoomRegistry;
import dev.evenstep.server.rooms.ServedRoom;
import dev.evenstep.time.Nanos;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Gives each of this node's rooms another node as its backup, on a thread of its own. It also ends any that another node has taken over. */
final class BackupAssigner implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(BackupAssigner.class);
    private static final int ROUND_MILLIS = 200;
    private static final long RETRY = 5 * Nanos.SECOND;

    private final RoomRegistry rooms;
    private final DirectoryCache directory;
    private final NodeLinks links;
    private final Thread thread = Threads.daemon("evenstep-backups", this::run);
    private final RateLimitedWarnings warnings = new RateLimitedWarnings(LOG);

    /** By a node's id. */
    private final Map<String, Long> nodeRetryAt = new HashMap<>();

    /** By a room's serial number. */
    private final Map<Long, Long> roomRetryAt = new HashMap<>();

    private int turn;

    BackupAssigner(RoomRegistry rooms, DirectoryCache directory, NodeLinks links) {
        this.rooms = rooms;
        this.directory = directory;
        this.links = links;
    }

    void start() {
        thread.start();
    }

    private void run() {
        try {
            while (true) {
                nodeRetryAt.values().removeIf(time -> ProcessClock.now() >= time);
                roomRetryAt.values().removeIf(time -> ProcessClock.now() >= time);
                for (ServedRoom room : rooms.all().toList()) {
                    review(room);
                }
                Thread.sleep(ROUND_MILLIS);
            }
        } catch (InterruptedException e) {
            // The server has stopped.
        }
    }

    private void review(ServedRoom room) throws InterruptedException {
        BackedUpJournal journal = room.environment().backup();
        journal.takenOverAt()
                .ifPresent(address -> room.giveWayIfFenced(
                        new Redirect(address), ServerAddress.parse(address).location()));
        directory
                .find(room.id().code())
                .filter(found -> found.claim().epoch() > room.id().epoch())
                .ifPresent(found -> room.giveWayIfFenced(
                        found.node().redirect(), found.node().address()));
        if (journal.needsBackup() && !roomRetryAt.containsKey(room.serial())) {
            journal.failure().ifPresent(why -> {
                warnings.warn(
                        "refused",
                        "room " + room.serial() + " has lost its backup: "
                                + room.id().withoutCode(why));
                roomRetryAt.put(room.serial(), ProcessClock.now() + RETRY);
            });
            assign(room);
        }
    }

    /** The nodes take turns, so that the rooms of one that dies are spread over all the others. */
    private void assign(ServedRoom room) throws InterruptedException {
        var needed = new NodeInfo.Space(
                1, room.summary().members().size(), room.summary().bots());
        Optional<String> game = room.environment().game().map(type -> Digests.of(type.info()));
        List<NodeInfo> able = directory.peers().stream()
                .filter(node -> node.load().free().fits(needed)
                        && game.map(node.games()::contains).orElse(true)
                        && !nodeRetryAt.containsKey(node.id()))
                .toList();
        if (able.isEmpty()) {
            return;
        }
        NodeInfo node = able.get(Math.floorMod(turn++, able.size()));
        try {
            room.attachBackup(links.to(node));
        } catch (IOException e) {
            nodeRetryAt.put(node.id(), ProcessClock.now() + RETRY);
            warnings.warn("connect", "the node " + node + " cannot be a backup: " + e.getMessage());
        }
    }

    @Override
    public void close() {
        thread.interrupt();
    }
}
