package dev.evenstep.server;

import dev.evenstep.net.port.IoLoop;
import dev.evenstep.net.port.ProcessClock;
import dev.evenstep.time.Nanos;

/** Shows whether a loop still runs its tasks, which it does not while a game's code is stuck on it. */
final class LoopHeartbeat {
    private static final long STUCK = 5 * Nanos.SECOND;

    final IoLoop loop;

    private volatile long beatAt = ProcessClock.now();

    LoopHeartbeat(IoLoop loop) {
        this.loop = loop;
        loop.execute(this::beat);
    }

    boolean isBeating() {
        return ProcessClock.now() - beatAt < STUCK;
    }

    private void beat() {
        beatAt = ProcessClock.now();
        loop.after(Nanos.SECOND, this::beat);
    }
}
