package dev.evenstep.server.rooms;

import dev.evenstep.net.netty.IoLoop;
import dev.evenstep.net.netty.ProcessClock;
import dev.evenstep.time.Nanos;

/** Shows whether a loop still runs its tasks, which it does not while a game's code is stuck on it. */
final class LoopHeartbeat {
    private static final long STUCK = 5 * Nanos.SECOND;

    private final IoLoop loop;

    private volatile long beatAt = ProcessClock.now();

    LoopHeartbeat(IoLoop loop) {
        this.loop = loop;
        loop.execute(this::beat);
    }

    IoLoop loop() {
        return loop;
    }

    boolean isBeating() {
        return ProcessClock.now() - beatAt < STUCK;
    }

    private void beat() {
        beatAt = ProcessClock.now();
        loop.after(Nanos.SECOND, this::beat);
    }
}
