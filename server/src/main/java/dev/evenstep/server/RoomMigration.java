package dev.evenstep.server;

import dev.evenstep.Bytes;
import dev.evenstep.net.port.IoLoop;
import dev.evenstep.net.port.ProcessClock;
import dev.evenstep.net.port.RoomRunner;
import dev.evenstep.protocol.Message.Redirect;
import dev.evenstep.room.Room;
import dev.evenstep.room.RoomSnapshot;
import dev.evenstep.server.cluster.NodeInfo;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Holds one room still while it is offered to another node, and then lets it go on, here or there. */
final class RoomMigration {
    private static final Logger LOG = LoggerFactory.getLogger(RoomMigration.class);

    private final RoomRegistry rooms;
    private final ServedRoom served;
    private final IoLoop loop;
    private final Room room;
    private final RoomRunner runner;
    private volatile boolean begun;
    private @Nullable Redirect movedTo;

    /** What waits for the outcome; null unless the room is packed. Datagrams are repeated, so they are dropped. */
    private @Nullable List<Runnable> held;

    RoomMigration(RoomRegistry rooms, ServedRoom served, IoLoop loop, Room room, RoomRunner runner) {
        this.rooms = rooms;
        this.served = served;
        this.loop = loop;
        this.room = room;
        this.runner = runner;
    }

    /** For any thread. While this is false, all that has been posted to the room is carried out here. */
    boolean hasBegun() {
        return begun;
    }

    boolean isHolding() {
        return held != null;
    }

    /** Returns whether {@code task} has to wait, and will be run later. */
    boolean defers(Runnable task) {
        return held != null && held.add(task);
    }

    Optional<Redirect> movedTo() {
        return Optional.ofNullable(movedTo);
    }

    /** For any thread, which must then call {@link #stay} or {@link #leave}. Empty if the room cannot move now. */
    CompletableFuture<Optional<MigrationPayload>> pack(boolean withReplay) {
        begun = true;
        return CompletableFuture.completedFuture(withReplay).thenComposeAsync(this::hold, loop);
    }

    private CompletableFuture<Optional<MigrationPayload>> hold(boolean withReplay) {
        Optional<RoomSnapshot> roomSnapshot = served.mayMove() ? room.pack(ProcessClock.now()) : Optional.empty();
        if (roomSnapshot.isEmpty()) {
            return CompletableFuture.completedFuture(Optional.empty());
        }
        held = new ArrayList<>();
        runner.pause(true);
        ServerRoomEnvironment environment = served.environment;
        Bytes bookmark = withReplay && room.tick().isPresent() ? environment.recorder.bookmark() : Bytes.EMPTY;
        var payload = new MigrationPayload(
                roomSnapshot.get(),
                served.secret,
                served.moves,
                served.creator,
                environment.entered,
                environment.quotaUsage.guests(),
                bookmark,
                Bytes.EMPTY);
        return bookmark.size() == 0
                ? CompletableFuture.completedFuture(Optional.of(payload))
                : environment.recorder.recorded().thenApply(replay -> Optional.of(payload.withReplay(replay)));
    }

    /** For any thread. */
    void stay() {
        loop.execute(() -> {
            runner.pause(false);
            runHeld();
        });
        begun = false;
    }

    /** For any thread: sends the members after their room, which is never called here again. */
    void leave(NodeInfo to, boolean withReplay) {
        loop.execute(() -> {
            movedTo = to.redirect();
            room.redirect(to.redirect());
            if (withReplay) {
                served.environment.recorder.erase();
            }
            LOG.info("room {} moved to {}", served.serial, to);
            rooms.metrics.event(Metrics.Event.ROOM_MOVED_OUT);
            served.vacate();
            runHeld();
        });
    }

    private void runHeld() {
        List<Runnable> waiting = held == null ? List.of() : held;
        held = null;
        waiting.forEach(Runnable::run);
        runner.input(served::publish);
    }
}
