package dev.evenstep.net.host;

import dev.evenstep.state.GameCallGuard;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Keeps a hosted room's thread and the game's own from running the game's code at once. It is fair, so the game's thread
 * delays the room by one call only. The room holds it for a whole turn: its due ticks, and the views that follow them.
 */
public final class FairGameLock extends ReentrantLock implements GameCallGuard.Lock {
    public FairGameLock() {
        super(true);
    }
}
