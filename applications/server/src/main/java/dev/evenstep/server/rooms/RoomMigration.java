package dev.evenstep.server.rooms;

import dev.evenstep.Bytes;
import dev.evenstep.journal.JournalEntry;
import dev.evenstep.net.host.RoomRunner;
import dev.evenstep.net.netty.IoLoop;
import dev.evenstep.net.netty.ProcessClock;
import dev.evenstep.protocol.Message;
import dev.evenstep.protocol.Message.Redirect;
import dev.evenstep.room.Room;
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

    /** What waits for the outcome; null unless the room is paused. Datagrams are repeated, so they are dropped. */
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

    /** What another node needs. {@code replay} is what has been recorded of the match, or empty. */
    public record HandOver(JournalEntry entry, Bytes replay) {}

    /** For any thread: has the members connect to the node that the room is about to go to. */
    public void announce(Redirect to) {
        served.postInput(() -> room.announceHandOver(to.address()));
    }

    /** For any thread, which must then call {@link #stay} or {@link #leave}. Empty if the room cannot move now. */
    public CompletableFuture<Optional<HandOver>> pause(boolean withReplay) {
        begun = true;
        return CompletableFuture.completedFuture(withReplay).thenComposeAsync(this::hold, loop);
    }

    private CompletableFuture<Optional<HandOver>> hold(boolean withReplay) {
        if (!served.mayMove() || !room.canMove(ProcessClock.now())) {
            return CompletableFuture.completedFuture(Optional.empty());
        }
        JournalEntry entry = room.handOver(ProcessClock.now());
        held = new ArrayList<>();
        runner.pause(true);
        CompletableFuture<Bytes> recorded = withReplay && room.tick().isPresent()
                ? served.environment().recorder().recorded()
                : CompletableFuture.completedFuture(Bytes.EMPTY);
        return recorded.thenApply(replay -> Optional.of(new HandOver(entry, replay)));
    }

    /** While the room is paused, and before the other node is told to run it: no restart of this one will. */
    public void commit() {
        served.environment().journal().deleteFile();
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
            if (withReplay) {
                served.environment().recorder().erase();
            }
            leaveNow(to, node);
        });
    }

    void leaveNow(Redirect to, String node) {
        runner.pause(true);
        commit();
        served.environment().backup().detach();
        movedTo = to;
        room.redirect(to);
        served.onMovedTo(node);
        runHeld();
    }

    private void runHeld() {
        List<Runnable> waiting = held == null ? List.of() : held;
        held = null;
        waiting.forEach(Runnable::run);
        runner.input(served::publish);
    }
}
