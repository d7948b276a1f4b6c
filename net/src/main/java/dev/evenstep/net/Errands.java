package dev.evenstep.net;

import dev.evenstep.Events;
import dev.evenstep.GameType;
import dev.evenstep.Options;
import dev.evenstep.room.HostKeeper;
import dev.evenstep.room.Keeper;
import dev.evenstep.room.MemoryAccount;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Carries what a hosted room's keeper has to tell from the room's thread to the game's. */
final class Errands {
    private final Queue<Runnable> waiting = new ConcurrentLinkedQueue<>();

    Keeper keeper(GameType<?> type, Options options, String inviteSecret, MemoryAccount memory) {
        Events events = options.events();
        return new HostKeeper(
                type, options, inviteSecret, memory, cause -> waiting.add(() -> events.recordingFailed(cause)));
    }

    /** Call it on the game's thread. */
    void run() {
        for (Runnable errand = waiting.poll(); errand != null; errand = waiting.poll()) {
            errand.run();
        }
    }
}
