package dev.evenstep.room;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Ending;
import dev.evenstep.wire.Malformed;
import dev.evenstep.wire.Reader;
import dev.evenstep.wire.Writer;
import org.jspecify.annotations.Nullable;

/** What one member says of its state after so many ticks. It is used again and again. */
final class Vote {
    @Nullable
    Entrant by;
    /** 0 while nothing has been said. */
    int tick;

    long hash;
    /** Why its game stops there, if it does. */
    Ending.@Nullable Reason last;

    Vote set(int tick, long hash, Ending.@Nullable Reason last) {
        this.tick = tick;
        this.hash = hash;
        this.last = last;
        return this;
    }

    Vote set(Vote other) {
        by = other.by;
        return set(other.tick, other.hash, other.last);
    }

    Entrant voter() {
        return requireNonNull(by);
    }

    boolean agreesWith(Vote other) {
        return tick == other.tick && hash == other.hash && last == other.last;
    }

    void pack(Writer out) {
        out.varint(tick).i64(hash).bool(last != null);
        if (last != null) {
            out.choice(last);
        }
    }

    Vote unpack(Reader in) throws Malformed {
        return set(in.varint(), in.i64(), in.bool() ? in.choice(Ending.Reason.values()) : null);
    }
}
