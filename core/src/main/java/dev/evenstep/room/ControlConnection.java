package dev.evenstep.room;

import dev.evenstep.protocol.ControlChannel;
import dev.evenstep.time.IdleTimer;
import org.jspecify.annotations.Nullable;

/** A control connection that has reached a room. To a driver it is only a handle. */
public final class ControlConnection {
    final ControlChannel line;
    final AuthResult pass;
    final IdleTimer age = new IdleTimer();

    /** Null until it is let in. */
    @Nullable
    Member member;

    ControlConnection(ControlChannel line, AuthResult pass) {
        this.line = line;
        this.pass = pass;
    }
}
