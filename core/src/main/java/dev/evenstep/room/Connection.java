package dev.evenstep.room;

import dev.evenstep.Limits;
import dev.evenstep.link.Silence;
import dev.evenstep.wire.Chunks;
import dev.evenstep.wire.Line;
import org.jspecify.annotations.Nullable;

/** A control stream that has reached a room. To a driver it is only a handle. */
public final class Connection {
    final Line line;
    final boolean local;
    final Silence silence = new Silence();
    final Chunks chunks = new Chunks();

    // Enough for both kinds of setup bytes at once, and then for a hash on every tick at the highest rate.
    final Budget bytes = new Budget(3 * Limits.SETUP_BYTES, 128 << 10);

    /** Null until it is let in. */
    @Nullable
    Member member;

    Connection(Line line, boolean local) {
        this.line = line;
        this.local = local;
    }
}
