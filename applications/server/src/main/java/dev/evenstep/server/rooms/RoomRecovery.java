package dev.evenstep.server.rooms;

import static java.util.Objects.requireNonNullElse;

import dev.evenstep.Bytes;
import dev.evenstep.Mode;
import dev.evenstep.Refusal;
import dev.evenstep.Text;
import dev.evenstep.journal.RoomRecord;
import dev.evenstep.journal.StoredRoom;
import dev.evenstep.net.backup.StandbyRooms;
import dev.evenstep.net.store.SeatToken;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.server.metrics.Metrics;
import java.io.IOException;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Carries on the rooms of this server's earlier run, of other nodes, and of players who have named it as their fallback. It is for the front loop. */
public final class RoomRecovery implements StandbyRooms.Host {
    private static final Logger LOG = LoggerFactory.getLogger(RoomRecovery.class);

    private final ServerServices services;
    private final RoomRegistry rooms;
    private final StandbyRooms standby;

    /** Stands for this server's own disk. */
    private final StandbyRooms.Sender earlierRun;

    public RoomRecovery(ServerServices services, RoomRegistry rooms) {
        this.services = services;
        this.rooms = rooms;
        standby = new StandbyRooms(services.front(), this);
        earlierRun = new StandbyRooms.Sender(
                SeatToken.random(), InetAddress.getLoopbackAddress(), true, services.memory()::sharedAccount);
    }

    public StandbyRooms standby() {
        return standby;
    }

    /** For another thread: recovers what an earlier run has left, and waits for that. */
    public void recoverFromDisk() {
        List<CompletableFuture<?>> all = new ArrayList<>();
        for (StoredRoom stored : services.journals().readAll()) {
            all.add(CompletableFuture.completedFuture(stored).thenComposeAsync(this::recoverOwn, services.front()));
        }
        all.forEach(CompletableFuture::join);
    }

    /** A room that had a backup may have gone on there, so it waits for its members as that one does. */
    private CompletableFuture<Boolean> recoverOwn(StoredRoom stored) {
        if (stored.record().hasBackup()) {
            standby.add(stored, earlierRun);
            return CompletableFuture.completedFuture(false);
        }
        return prepare(stored, earlierRun, Bytes.EMPTY)
                .handleAsync(
                        (room, failure) -> {
                            if (failure == null) {
                                room.run().run();
                            } else {
                                onGivenUp(
                                        stored.record(),
                                        earlierRun,
                                        Optional.of(requireNonNullElse(failure.getCause(), failure)));
                            }
                            return failure == null;
                        },
                        services.front());
    }

    @Override
    public void check(RoomRecord room, StandbyRooms.Sender sender, boolean isNew) throws IOException {
        boolean runsGame =
                services.games().stream().anyMatch(type -> type.info().equals(room.game()));
        if (rooms.isDraining()) {
            throw new IOException(ServerRoomEnvironment.DRAINING.message());
        } else if (room.rules().mode() == Mode.AUTHORITATIVE && !runsGame) {
            throw new IOException("It lacks the code of this game, which an authoritative room needs.");
        } else if (sender.isNode()) {
            return;
        } else if (room.rules().mode().hasViews() && room.rules().seed().isPresent()) {
            throw new IOException("A server takes no room with views whose seed was chosen.");
        } else if (isNew && rooms.isTaken(room.code())) {
            throw new IOException("It has another room with that code.");
        }
        requireFree(services.quotas().rooms(), sender, 1);
        requireFree(services.quotas().members(), sender, room.members().size());
        requireFree(services.quotas().bots(), sender, room.rules().views().bots());
    }

    /** Nothing is held for a room until it is taken over, but its host should hear now if it would be refused. */
    private static void requireFree(ResourceQuota quota, StandbyRooms.Sender sender, int count) throws IOException {
        Optional<Refusal> refusal = quota.take(sender.address(), count);
        if (refusal.isPresent()) {
            throw new IOException(refusal.get().message());
        }
        quota.release(sender.address(), count);
    }

    @Override
    public CompletableFuture<StandbyRooms.PreparedRoom> prepare(
            StoredRoom room, StandbyRooms.Sender sender, Bytes replay) {
        try {
            ServerRoomData data = sender.isNode()
                    ? ServerRoomData.CODEC.decode(room.record().driverData())
                    : ServerRoomData.ofPlayer(sender.address());
            // Only this server's own record can name a file of its own.
            var from = new RecoveredRoom(
                    room,
                    sender.equals(earlierRun) ? data : data.withoutReplayFile(),
                    sender.isNode() ? replay : Bytes.EMPTY);
            return rooms.prepare(from, room.wasHandedOver() && !sender.equals(earlierRun));
        } catch (MalformedException e) {
            return CompletableFuture.failedFuture(new IOException("It cannot read " + e.getMessage() + "."));
        }
    }

    @Override
    public void onGivenUp(RoomRecord room, StandbyRooms.Sender sender, Optional<Throwable> failure) {
        // After a failure the journal stays, since a start with other games or limits may do better.
        if (failure.isEmpty()
                && sender.equals(earlierRun)
                && rooms.find(room.code()).isEmpty()) {
            services.journals().fileOf(room.code(), room.inviteSecret()).delete();
        }
        failure.ifPresent(cause -> {
            String why = Text.clean(String.valueOf(cause.getMessage()), 300)
                    .replace(room.code().text(), "[code]");
            LOG.error("a room of {} cannot be recovered: {}", room.game().name(), why);
            services.metrics().event(Metrics.Event.RECOVERY_FAILED);
        });
    }
}
