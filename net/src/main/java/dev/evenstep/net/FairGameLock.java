package dev.evenstep.net;

import dev.evenstep.state.GameBoundary;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Keeps a hosted room's thread and the game's own from running the game's code at once. It is fair, so a thread that makes
 * call after call delays the other by one call only.
 */
final class FairGameLock extends ReentrantLock implements GameBoundary.Lock {
    FairGameLock() {
        super(true);
    }
}
