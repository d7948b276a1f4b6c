package dev.evenstep.server;

import dev.evenstep.GameType;
import dev.evenstep.net.port.MemoryBudget;
import dev.evenstep.net.port.ProcessClock;
import dev.evenstep.net.port.Threads;
import dev.evenstep.room.MemoryAccount;
import dev.evenstep.room.Room;
import dev.evenstep.server.cluster.CodeClaim;
import dev.evenstep.server.cluster.Directory;
import dev.evenstep.server.cluster.MigrationReceiver;
import dev.evenstep.server.cluster.MigrationSender;
import dev.evenstep.server.cluster.NodeInfo;
import dev.evenstep.server.cluster.RoomPlacement;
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
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Moves a draining node's rooms to others, one at a time, on a thread of its own. What cannot move drains as on any server. */
final class RoomMigrator implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(RoomMigrator.class);
    private static final int ROUND_MILLIS = 250;
    private static final int PACK_SECONDS = 3;

    /** A move that fails has paused its match for nothing, and a node that is down costs every room a timeout. */
    private static final long RETRY = 10 * Nanos.SECOND;

    /** Each member needs a handshake at its new node, and would wait in a queue for it if rooms came any faster. */
    private static final int MILLIS_FOR_A_MEMBER = 15;

    /** Those whom a node sent here just before it heard of the last move are still sent on. */
    private static final Duration LINGER = Duration.ofSeconds(2);

    private final RoomRegistry rooms;
    private final Directory directory;
    private final RoomPlacement placement;
    private final Function<ServedRoom, CodeClaim> claims;
    private final Thread thread = Threads.daemon("evenstep-mover", this::run);
    private final AtomicBoolean started = new AtomicBoolean();
    private final Map<String, Long> retryAt = new HashMap<>();
    private volatile long lingerUntil;

    RoomMigrator(
            RoomRegistry rooms, Directory directory, RoomPlacement placement, Function<ServedRoom, CodeClaim> claims) {
        this.rooms = rooms;
        this.directory = directory;
        this.placement = placement;
        this.claims = claims;
    }

    void start() {
        if (started.compareAndSet(false, true)) {
            thread.start();
        }
    }

    private void run() {
        try {
            while (!rooms.drained.isDone()) {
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
        var needed = new NodeInfo.Space(
                1, room.summary().members().size(), room.summary().bots());
        for (NodeInfo node : placement.rank(
                directory.cache.peers(), needed, room.environment.game().map(GameType::info))) {
            String pair = node.id() + "/" + room.serial;
            if (ProcessClock.now() < Math.max(retryAt.getOrDefault(node.id(), 0L), retryAt.getOrDefault(pair, 0L))) {
                continue;
            }
            String blamed = node.id();
            MemoryBudget.Account copies = rooms.memory.sharedAccount();
            try (var migrationSender = new MigrationSender(rooms.front, node)) {
                blamed = pair;
                long packed = room.environment.memory.bytes() - (long) needed.members() * Room.MEMBER_BYTES;
                if (!copies.reserve(MigrationReceiver.COPIES * packed, MemoryAccount.Use.CONNECTION)) {
                    throw new IOException("This node has too little memory to pack it.");
                }
                if (transfer(room, node, migrationSender)) {
                    placement.sent(node, needed);
                    Thread.sleep((long) MILLIS_FOR_A_MEMBER * needed.members());
                }
                return true;
            } catch (IOException e) {
                retryAt.put(blamed, ProcessClock.now() + RETRY);
                LOG.warn(
                        "room {} could not move to {}: {}",
                        room.serial,
                        node,
                        room.environment.withoutCode(String.valueOf(e.getMessage())));
                rooms.metrics.event(Metrics.Event.MOVE_FAILED);
            } finally {
                copies.release();
            }
        }
        return false;
    }

    /** Returns false if the room cannot be packed just now. Unless it returns true, the room goes on here. */
    private boolean transfer(ServedRoom room, NodeInfo node, MigrationSender migrationSender)
            throws IOException, InterruptedException {
        Optional<MigrationPayload> payload;
        boolean staged = false;
        try {
            payload = room.migration.pack(node.records()).get(PACK_SECONDS, TimeUnit.SECONDS);
            if (payload.isEmpty()) {
                return false;
            }
            migrationSender.stage(payload.get().toBytes());
            staged = true;
        } catch (ExecutionException | TimeoutException | RuntimeException e) {
            throw new IOException("It could not be packed: " + e, e);
        } finally {
            if (!staged) {
                room.migration.stay();
            }
        }
        try {
            migrationSender.run();
        } catch (IOException e) {
            LOG.warn("{} did not confirm that it runs room {}: {}", node, room.serial, e.getMessage());
        } finally {
            lingerUntil = ProcessClock.now() + LINGER.toNanos();
            directory.claimedCodes.pass(room.code, claims.apply(room).movedTo(node));
            room.migration.leave(node, payload.get().replay().size() > 0);
        }
        return true;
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
