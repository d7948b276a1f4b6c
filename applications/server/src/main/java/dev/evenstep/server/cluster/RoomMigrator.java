package dev.evenstep.server.cluster;

import dev.evenstep.GameInfo;
import dev.evenstep.GameType;
import dev.evenstep.RoomCode;
import dev.evenstep.lobby.MemoryAccount.Use;
import dev.evenstep.net.backup.BackupLink;
import dev.evenstep.net.backup.BackupReceiver;
import dev.evenstep.net.host.MemoryBudget;
import dev.evenstep.net.netty.ProcessClock;
import dev.evenstep.net.netty.Threads;
import dev.evenstep.room.Room;
import dev.evenstep.server.metrics.Metrics;
import dev.evenstep.server.rooms.RoomMigration;
import dev.evenstep.server.rooms.RoomRegistry;
import dev.evenstep.server.rooms.RoomSummary;
import dev.evenstep.server.rooms.ServedRoom;
import dev.evenstep.server.rooms.ServerServices;
import dev.evenstep.time.Nanos;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Moves a draining node's rooms to others, one at a time, on a thread of its own. What cannot move drains as on any server. */
final class RoomMigrator implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(RoomMigrator.class);
    private static final int ROUND_MILLIS = 250;
    private static final int PAUSE_SECONDS = 3;

    /** A move that fails has paused its match for nothing, and a node that is down costs every room a timeout. */
    private static final long RETRY = 10 * Nanos.SECOND;

    /** Members are given this long to connect to the next node before their room pauses, and each a little more for its handshake there. */
    private static final int NOTICE_MILLIS = 100;

    private static final int MILLIS_FOR_A_MEMBER = 25;

    /** Those whom a node sent here just before it heard of the last move are still sent on. */
    private static final Duration LINGER = Duration.ofSeconds(2);

    private final ServerServices services;
    private final RoomRegistry rooms;
    private final Directory directory;
    private final RoomPlacement placement;
    private final NodeLinks links;

    private final Thread thread = Threads.daemon("evenstep-migrator", this::run);
    private final AtomicBoolean started = new AtomicBoolean();
    private final Map<String, Long> retryAt = new HashMap<>();
    private volatile long lingerUntil;

    RoomMigrator(
            ServerServices services,
            RoomRegistry rooms,
            Directory directory,
            RoomPlacement placement,
            NodeLinks links) {
        this.links = links;
        this.services = services;
        this.rooms = rooms;
        this.directory = directory;
        this.placement = placement;
    }

    void start() {
        if (started.compareAndSet(false, true)) {
            thread.start();
        }
    }

    private void run() {
        try {
            while (!rooms.drained().isDone()) {
                for (ServedRoom room : rooms.all().toList()) {
                    if (!room.mayMove() || !move(room)) {
                        room.drain();
                    }
                }
                Thread.sleep(ROUND_MILLIS);
            }
        } catch (InterruptedException e) {
            // The server has stopped.
        }
    }

    /** Returns false if no node would take the room. */
    private boolean move(ServedRoom room) throws InterruptedException {
        RoomSummary summary = room.summary();
        var needed = new NodeInfo.Space(1, summary.members().size(), summary.bots());
        Optional<GameInfo> code = room.environment().game().map(GameType::info);
        for (NodeInfo node : placement.rank(directory.cache().peers(), needed, code)) {
            String pair = node.id() + "/" + room.serial();
            if (ProcessClock.now() < Math.max(retryAt.getOrDefault(node.id(), 0L), retryAt.getOrDefault(pair, 0L))) {
                continue;
            }
            String blamed = node.id();
            MemoryBudget.Account copies = services.memory().sharedAccount();
            try {
                BackupLink link = links.to(node);
                blamed = pair;
                long packed = room.environment().heldBytes() - (long) needed.members() * Room.MEMBER_BYTES;
                if (!copies.reserve(BackupReceiver.COPIES * packed, Use.CONNECTION)) {
                    throw new IOException("This node has too little memory to hand it over.");
                }
                room.migration().announce(node.redirect());
                Thread.sleep(
                        needed.members() == 0
                                ? 0
                                : NOTICE_MILLIS
                                        + 3L * summary.slowestPingMillis()
                                        + (long) MILLIS_FOR_A_MEMBER * needed.members());
                if (transfer(room, node, link)) {
                    placement.sent(node, needed);
                }
                return true;
            } catch (IOException e) {
                retryAt.put(blamed, ProcessClock.now() + RETRY);
                String cause = room.id().withoutCode(String.valueOf(e.getMessage()));
                LOG.warn("room {} could not move to {}: {}", room.serial(), node, cause);
                services.metrics().event(Metrics.Event.MOVE_FAILED);
            } finally {
                copies.release();
            }
        }
        return false;
    }

    /** Returns false if the room cannot be handed over just now. Unless it returns true, the room goes on here. */
    private boolean transfer(ServedRoom room, NodeInfo node, BackupLink link) throws IOException, InterruptedException {
        RoomCode code = room.id().code();
        Optional<RoomMigration.HandOver> handOver;
        boolean prepared = false;
        try {
            handOver = room.migration().pause(node.records()).get(PAUSE_SECONDS, TimeUnit.SECONDS);
            if (handOver.isEmpty()) {
                return false;
            }
            // A node that is slow to answer is given a second more for each 16 MiB.
            long bytes = (long) handOver.get().entry().bytes().size()
                    + handOver.get().replay().size();
            long seconds = PAUSE_SECONDS + (bytes >> 24);
            BackupLink.await(
                    link.prepare(code, handOver.get().entry(), handOver.get().replay()), Duration.ofSeconds(seconds));
            prepared = true;
        } catch (ExecutionException | TimeoutException | RuntimeException e) {
            throw new IOException("It could not be handed over: " + e, e);
        } finally {
            if (!prepared) {
                stay(room, link);
            }
        }
        try {
            room.migration().commit();
            BackupLink.await(link.run(code), Duration.ofSeconds(PAUSE_SECONDS));
        } catch (IOException e) {
            LOG.warn("{} did not confirm that it runs room {}: {}", node, room.serial(), e.getMessage());
        } finally {
            lingerUntil = ProcessClock.now() + LINGER.toNanos();
            directory
                    .claimedCodes()
                    .pass(code, CodeClaim.of(node.id(), room, Optional.empty()).afterMove());
            room.migration()
                    .leave(
                            node.redirect(),
                            node.address(),
                            handOver.get().replay().size() > 0);
        }
        return true;
    }

    /** A node that is the room's backup too is sent its whole journal again. */
    private static void stay(ServedRoom room, BackupLink link) {
        if (!room.environment().backup().link().equals(Optional.of(link))) {
            link.forget(room.id().code());
        }
        room.migration().stay();
    }

    @Override
    public void close() {
        while (ProcessClock.now() < lingerUntil && !Thread.currentThread().isInterrupted()) {
            LockSupport.parkNanos(lingerUntil - ProcessClock.now());
        }
        thread.interrupt();
        Threads.awaitEnd(thread, LINGER);
    }
}
