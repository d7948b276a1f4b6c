package dev.evenstep.client;

import dev.evenstep.Bytes;
import dev.evenstep.Game;
import dev.evenstep.log.Log;
import dev.evenstep.log.Spans;
import dev.evenstep.play.Follower;
import dev.evenstep.wire.Malformed;
import dev.evenstep.wire.Reader;
import java.util.ArrayDeque;
import java.util.Queue;

/** A stretch of following the log from one starting state. A snapshot ends one run and starts the next. */
final class Run<G extends Game> {
    private static final int MOST_QUEUED_BYTES = 64 << 20;

    /** Names its packets and hashes; 0 for the stand-in that a late joiner has until its snapshot comes. */
    final int number;

    final Log log;
    final Follower<G> follower;
    final Hashes hashes;

    private final Spans spans;
    private final Queue<Bytes> blocks = new ArrayDeque<>();
    private long queuedBytes;

    Run(int number, Log log, Follower<G> follower, Hashes hashes) {
        this.hashes = hashes;
        this.number = number;
        this.log = log;
        this.follower = follower;
        spans = new Spans(log);
    }

    /** Reads the spans of a datagram. */
    void read(Reader in, int from) throws Malformed {
        spans.read(in, log.allSeats(), from, follower.confirmed() + log.reach(), true);
    }

    /** Keeps rows from the control stream until the log has room for them. */
    void queue(Bytes packed) throws Malformed {
        queuedBytes += packed.size() + 64;
        if (queuedBytes > MOST_QUEUED_BYTES) {
            throw new Malformed("more rows than a match can have");
        }
        blocks.add(packed);
    }

    /** Moves queued rows into the log, as far as it has room. */
    void unpack() throws Malformed {
        while (!blocks.isEmpty() && log.end() < follower.confirmed() + log.reach() - Spans.MOST_PACKED) {
            Bytes packed = blocks.remove();
            queuedBytes -= packed.size() + 64;
            if (Spans.start(packed) > log.end() || spans.unpack(packed) > Spans.start(packed) + Spans.MOST_PACKED) {
                throw new Malformed("rows that do not follow those before");
            }
        }
    }

    /** The first tick that cannot be run without more from the room. */
    int available() {
        return blocks.isEmpty() ? log.end() : Integer.MAX_VALUE;
    }
}
