package dev.evenstep.room;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Ending;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.ByteWriter;
import dev.evenstep.protocol.MalformedException;
import org.jspecify.annotations.Nullable;

/** What one member says of its state after so many ticks. It is used again and again. */
final class ChecksumVote {
    @Nullable
    MatchParticipant by;
    /** 0 while nothing has been said. */
    int tick;

    long hash;
    /** Why its game stops there, if it does. */
    Ending.@Nullable Reason last;

    ChecksumVote set(int tick, long hash, Ending.@Nullable Reason last) {
        this.tick = tick;
        this.hash = hash;
        this.last = last;
        return this;
    }

    ChecksumVote set(ChecksumVote other) {
        by = other.by;
        return set(other.tick, other.hash, other.last);
    }

    MatchParticipant voter() {
        return requireNonNull(by);
    }

    boolean agreesWith(ChecksumVote other) {
        return tick == other.tick && hash == other.hash && last == other.last;
    }

    void pack(ByteWriter out) {
        out.varint(tick).i64(hash).bool(last != null);
        if (last != null) {
            out.choice(last);
        }
    }

    ChecksumVote unpack(ByteReader in) throws MalformedException {
        return set(in.varint(), in.i64(), in.bool() ? in.choice(Ending.Reason.values()) : null);
    }
}
