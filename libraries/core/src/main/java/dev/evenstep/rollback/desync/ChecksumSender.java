package dev.evenstep.rollback.desync;

import dev.evenstep.Ending;
import dev.evenstep.protocol.ControlChannel;
import dev.evenstep.protocol.MemberInputHeader;
import dev.evenstep.protocol.Message.Hash;
import dev.evenstep.replay.HistoryListener;
import dev.evenstep.time.Nanos;
import java.util.Optional;

/**
 * Gets the hashes of one run to the room, in order. Each goes in a datagram, so that steady play leaves the control stream
 * silent. If the next is made before the room has acknowledged it, both go by the stream.
 */
public final class ChecksumSender implements HistoryListener {
    private static final long REPEAT = 300 * Nanos.MILLI;

    /** Of the latest hash. */
    private enum State {
        IN_DATAGRAMS,
        SENT_BY_STREAM,
        ACKNOWLEDGED
    }

    private final ControlChannel stream;
    private int run;
    private int tick;
    private long hash;
    private State state = State.ACKNOWLEDGED;
    private boolean closed;
    private long sendAt;

    public ChecksumSender(ControlChannel stream, int run) {
        this.stream = stream;
        this.run = run;
    }

    @Override
    public void hash(int tick, long hash) {
        boolean roomIsBehind = state != State.ACKNOWLEDGED;
        flush();
        this.tick = tick;
        this.hash = hash;
        state = State.IN_DATAGRAMS;
        sendAt = 0;
        if (roomIsBehind) {
            flush();
        }
    }

    /** Goes on with a recovered room, which wants only the hashes from here on. */
    public void restart(int nextRun) {
        run = nextRun;
        state = State.ACKNOWLEDGED;
    }

    public void acknowledge(int tick) {
        if (tick >= this.tick) {
            state = State.ACKNOWLEDGED;
        }
    }

    public void attachIfDue(MemberInputHeader header, long now) {
        header.hasChecksum = state == State.IN_DATAGRAMS && now >= sendAt;
        if (header.hasChecksum) {
            header.checksumTick = tick;
            header.checksum = hash;
            sendAt = now + REPEAT;
        }
    }

    /** The game has stopped in this state. */
    public void last(int tick, long hash, Optional<Ending.Reason> outcome) {
        flush();
        stream.send(new Hash(run, tick, hash, outcome));
    }

    /** The match is over, and the room wants no more. */
    public void close() {
        closed = true;
    }

    private void flush() {
        if (state == State.IN_DATAGRAMS && !closed) {
            state = State.SENT_BY_STREAM;
            stream.send(new Hash(run, tick, hash, Optional.empty()));
        }
    }
}
