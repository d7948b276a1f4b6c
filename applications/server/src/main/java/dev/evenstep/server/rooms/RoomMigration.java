package dev.evenstep.server.rooms;

import dev.evenstep.Bytes;
import dev.evenstep.net.host.RoomRunner;
import dev.evenstep.net.netty.IoLoop;
import dev.evenstep.net.netty.ProcessClock;
import dev.evenstep.protocol.Message;
import dev.evenstep.protocol.Message.Redirect;
import dev.evenstep.room.Room;
import dev.evenstep.room.RoomSnapshot;
import dev.evenstep.server.replays.RoomRecorder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Holds one room still while it is offered to another node, and then lets it go on, here or there. */
public final class RoomMigration {
    private final ServedRoom served;
    private final IoLoop loop;
    private final Room room;
    private final RoomRunner runner;
    private volatile boolean begun;
    private @Nullable Redirect movedTo;

    /** What waits for the outcome; null unless the room is packed. Datagrams are repeated, so they are dropped. */
    private @Nullable List<Runnable> held;

    RoomMigration(ServedRoom served, IoLoop loop, Room room, RoomRunner runner) {
        this.served = served;
        this.loop = loop;
        this.room = room;
        this.runner = runner;
    }

    /** For any thread. While this is false, all that has been posted to the room is carried out here. */
    public boolean hasBegun() {
        return begun;
    }

    boolean isHolding() {
        return held != null;
    }

    /** Returns whether {@code task} has to wait, and will be run later. */
    boolean defers(Runnable task) {
        return held != null && held.add(task);
    }

    Optional<Message> movedTo() {
        return Optional.ofNullable(movedTo);
    }

    /** For any thread, which must then call {@link #stay} or {@link #leave}. Empty if the room cannot move now. */
    public CompletableFuture<Optional<MigrationPayload>> pack(boolean withReplay) {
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
        RoomRecorder recorder = served.environment().recorder();
        Bytes bookmark = withReplay && room.tick().isPresent() ? recorder.bookmark() : Bytes.EMPTY;
        CompletableFuture<Bytes> recorded =
                bookmark.size() == 0 ? CompletableFuture.completedFuture(bookmark) : recorder.recorded();
        return recorded.thenApply(
                replay -> Optional.of(MigrationPayload.of(served, roomSnapshot.get(), bookmark, replay)));
    }

    /** For any thread. */
    public void stay() {
        loop.execute(() -> {
            runner.pause(false);
            runHeld();
        });
        begun = false;
    }

    /** For any thread: sends the members after their room, which is never called here again. */
    public void leave(Redirect to, String node, boolean withReplay) {
        loop.execute(() -> {
            movedTo = to;
            room.redirect(to);
            if (withReplay) {
                served.environment().recorder().erase();
            }
            served.onMovedTo(node);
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
