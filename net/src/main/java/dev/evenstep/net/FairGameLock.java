package dev.evenstep.net;

import dev.evenstep.state.GameCallGuard;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Keeps a hosted room's thread and the game's own from running the game's code at once. It is fair, so the game's thread
 * delays the room by one call only. The room holds it for a whole turn: its due ticks, and the views that follow them.
 */
final class FairGameLock extends ReentrantLock implements GameCallGuard.Lock {
    FairGameLock() {
        super(true);
    }
}
