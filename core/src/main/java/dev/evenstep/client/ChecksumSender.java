package dev.evenstep.client;

import dev.evenstep.Ending;
import dev.evenstep.input.HistoryListener;
import dev.evenstep.protocol.ControlChannel;
import dev.evenstep.protocol.MemberInputHeader;
import dev.evenstep.protocol.Message.Hash;
import dev.evenstep.time.Nanos;
import java.util.Optional;

/**
 * Gets the hashes of one run to the room, in order. Each rides on a datagram, so that steady play leaves the control stream
 * silent. If the next is made before the room has acknowledged it, both go by the stream.
 */
final class ChecksumSender implements HistoryListener {
    private static final long REPEAT = 300 * Nanos.MILLI;

    private final ControlChannel stream;
    private final int run;
    private int tick;
    private long hash;
    private boolean acknowledged = true;
    private boolean riding;
    private boolean closed;
    private long sendAt;

    ChecksumSender(ControlChannel stream, int run) {
        this.stream = stream;
        this.run = run;
    }

    @Override
    public void hash(int tick, long hash) {
        flush();
        this.tick = tick;
        this.hash = hash;
        riding = !closed;
        sendAt = 0;
        if (!acknowledged) {
            flush();
        }
        acknowledged = false;
    }

    void acknowledge(int tick) {
        acknowledged |= tick >= this.tick;
        riding &= !acknowledged;
    }

    void attachIfDue(MemberInputHeader header, long now) {
        header.hasChecksum = riding && now >= sendAt;
        if (header.hasChecksum) {
            header.checksumTick = tick;
            header.checksum = hash;
            sendAt = now + REPEAT;
        }
    }

    /** The game has stopped in this state. */
    void last(int tick, long hash, Optional<Ending.Reason> outcome) {
        flush();
        stream.send(new Hash(run, tick, hash, outcome));
    }

    /** The match is over, and the room wants no more. */
    void close() {
        closed = true;
        riding = false;
    }

    private void flush() {
        if (riding) {
            riding = false;
            stream.send(new Hash(run, tick, hash, Optional.empty()));
        }
    }
}
