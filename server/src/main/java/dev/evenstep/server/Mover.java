package dev.evenstep.server;

import dev.evenstep.GameType;
import dev.evenstep.net.port.Clock;
import dev.evenstep.net.port.MemoryBudget;
import dev.evenstep.net.port.Threads;
import dev.evenstep.room.MemoryAccount;
import dev.evenstep.room.Room;
import dev.evenstep.server.cluster.Claim;
import dev.evenstep.server.cluster.Directory;
import dev.evenstep.server.cluster.Dock;
import dev.evenstep.server.cluster.Handover;
import dev.evenstep.server.cluster.Node;
import dev.evenstep.server.cluster.Placement;
import dev.evenstep.wire.Nanos;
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
final class Mover implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Mover.class);
    private static final int ROUND_MILLIS = 250;
    private static final int PACK_SECONDS = 3;

    /** A move that fails has paused its match for nothing, and a node that is down costs every room a timeout. */
    private static final long RETRY = 10 * Nanos.SECOND;

    /** Each member needs a handshake at its new node, and would wait in a queue for it if rooms came any faster. */
    private static final int MILLIS_FOR_A_MEMBER = 15;

    /** Those whom a node sent here just before it heard of the last move are still sent on. */
    private static final Duration LINGER = Duration.ofSeconds(2);

    private final Rooms rooms;
    private final Directory directory;
    private final Placement placement;
    private final Function<ServedRoom, Claim> claims;
    private final Thread thread = Threads.daemon("evenstep-mover", this::run);
    private final AtomicBoolean started = new AtomicBoolean();
    private final Map<String, Long> retryAt = new HashMap<>();
    private volatile long lingerUntil;

    Mover(Rooms rooms, Directory directory, Placement placement, Function<ServedRoom, Claim> claims) {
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
        var needed = new Node.Space(
                1, room.summary().members().size(), room.summary().bots());
        for (Node node : placement.rank(
                directory.mirror.peers(), needed, room.steward.game().map(GameType::info))) {
            String pair = node.id() + "/" + room.serial;
            if (Clock.now() < Math.max(retryAt.getOrDefault(node.id(), 0L), retryAt.getOrDefault(pair, 0L))) {
                continue;
            }
            String blamed = node.id();
            MemoryBudget.Account copies = rooms.memory.sharedAccount();
            try (var handover = new Handover(rooms.front, node)) {
                blamed = pair;
                long packed = room.steward.memory.bytes() - (long) needed.members() * Room.MEMBER_BYTES;
                if (!copies.reserve(Dock.COPIES * packed, MemoryAccount.Use.CONNECTION)) {
                    throw new IOException("This node has too little memory to pack it.");
                }
                if (hand(room, node, handover)) {
                    placement.sent(node, needed);
                    Thread.sleep((long) MILLIS_FOR_A_MEMBER * needed.members());
                }
                return true;
            } catch (IOException e) {
                retryAt.put(blamed, Clock.now() + RETRY);
                LOG.warn(
                        "room {} could not move to {}: {}",
                        room.serial,
                        node,
                        room.steward.discreet(String.valueOf(e.getMessage())));
                rooms.metrics.event(Metrics.Event.MOVE_FAILED);
            } finally {
                copies.release();
            }
        }
        return false;
    }

    /** Returns false if the room cannot be packed just now. Unless it returns true, the room goes on here. */
    private boolean hand(ServedRoom room, Node node, Handover handover) throws IOException, InterruptedException {
        Optional<Parcel> parcel;
        boolean staged = false;
        try {
            parcel = room.transit.pack(node.records()).get(PACK_SECONDS, TimeUnit.SECONDS);
            if (parcel.isEmpty()) {
                return false;
            }
            handover.stage(parcel.get().toBytes());
            staged = true;
        } catch (ExecutionException | TimeoutException | RuntimeException e) {
            throw new IOException("It could not be packed: " + e, e);
        } finally {
            if (!staged) {
                room.transit.stay();
            }
        }
        try {
            handover.run();
        } catch (IOException e) {
            LOG.warn("{} did not confirm that it runs room {}: {}", node, room.serial, e.getMessage());
        } finally {
            lingerUntil = Clock.now() + LINGER.toNanos();
            directory.holdings.pass(room.code, claims.apply(room).movedTo(node));
            room.transit.leave(node, parcel.get().replay().size() > 0);
        }
        return true;
    }

    @Override
    public void close() {
        while (Clock.now() < lingerUntil && !Thread.currentThread().isInterrupted()) {
            LockSupport.parkNanos(lingerUntil - Clock.now());
        }
        thread.interrupt();
        Threads.awaitEnd(thread, LINGER);
    }
}
