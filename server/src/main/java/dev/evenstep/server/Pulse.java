package dev.evenstep.server;

import dev.evenstep.net.port.Clock;
import dev.evenstep.net.port.Loop;
import dev.evenstep.wire.Nanos;

/** Shows whether a loop still runs its tasks, which it does not while a game's code is stuck on it. */
final class Pulse {
    private static final long STUCK = 5 * Nanos.SECOND;

    final Loop loop;

    private volatile long beatAt = Clock.now();

    Pulse(Loop loop) {
        this.loop = loop;
        loop.execute(this::beat);
    }

    boolean isBeating() {
        return Clock.now() - beatAt < STUCK;
    }

    private void beat() {
        beatAt = Clock.now();
        loop.after(Nanos.SECOND, this::beat);
    }
}
