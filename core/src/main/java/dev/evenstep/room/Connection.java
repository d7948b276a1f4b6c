package dev.evenstep.room;

import dev.evenstep.link.Silence;
import dev.evenstep.wire.Line;
import org.jspecify.annotations.Nullable;

/** A control connection that has reached a room. To a driver it is only a handle. */
public final class Connection {
    final Line line;
    final Pass pass;
    final Silence age = new Silence();

    /** Null until it is let in. */
    @Nullable
    Member member;

    Connection(Line line, Pass pass) {
        this.line = line;
        this.pass = pass;
    }
}
