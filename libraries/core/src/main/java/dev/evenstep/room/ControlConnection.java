package dev.evenstep.room;

import dev.evenstep.lobby.AuthResult;
import dev.evenstep.lobby.JoinHandler;
import dev.evenstep.lobby.Member;
import dev.evenstep.protocol.ControlChannel;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message;
import dev.evenstep.time.IdleTimer;
import dev.evenstep.time.Nanos;
import org.jspecify.annotations.Nullable;

/** A control connection that has reached a room. To a driver it is only a handle. */
public final class ControlConnection {
    private static final long HELLO_TIMEOUT = 10 * Nanos.SECOND;

    private final ControlChannel channel;
    private final AuthResult auth;
    private final IdleTimer age = new IdleTimer();
    private @Nullable Member member;

    ControlConnection(ControlChannel channel, AuthResult auth) {
        this.channel = channel;
        this.auth = auth;
    }

    /** Null until it is let in. */
    @Nullable
    Member member() {
        return member;
    }

    Member admit(JoinHandler joins, Message first, long now) throws JoinHandler.NotAdmitted, MalformedException {
        member = joins.admit(first, channel, auth, now);
        return member;
    }

    /** Whether it has had its time to say hello. Call it several times a second. */
    boolean isOverdue(long now) {
        return member == null && age.nanos(now) > HELLO_TIMEOUT && !auth.local();
    }

    void close(@Nullable Message last) {
        if (last != null) {
            channel.send(last);
        }
        channel.close();
    }
}
