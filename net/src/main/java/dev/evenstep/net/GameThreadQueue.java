package dev.evenstep.net;

import dev.evenstep.Events;
import dev.evenstep.GameType;
import dev.evenstep.Options;
import dev.evenstep.room.HostRoomEnvironment;
import dev.evenstep.room.MemoryAccount;
import dev.evenstep.room.RoomEnvironment;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Carries a hosted room's events from the room's thread to the game's. */
final class GameThreadQueue {
    private final Queue<Runnable> waiting = new ConcurrentLinkedQueue<>();

    RoomEnvironment environment(GameType<?> type, Options options, String inviteSecret, MemoryAccount memory) {
        Events events = options.events();
        return new HostRoomEnvironment(
                type, options, inviteSecret, memory, cause -> waiting.add(() -> events.recordingFailed(cause)));
    }

    /** Call it on the game's thread. */
    void run() {
        for (Runnable errand = waiting.poll(); errand != null; errand = waiting.poll()) {
            errand.run();
        }
    }
}
