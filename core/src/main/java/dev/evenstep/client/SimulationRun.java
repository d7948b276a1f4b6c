package dev.evenstep.client;

import dev.evenstep.Bytes;
import dev.evenstep.Game;
import dev.evenstep.input.InputCodec;
import dev.evenstep.input.InputLog;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.rollback.RollbackSimulation;
import java.util.ArrayDeque;
import java.util.Queue;

/** A stretch of following the log from one starting state. A snapshot ends one run and starts the next. */
final class SimulationRun<G extends Game> {
    private static final int MAX_QUEUED_BYTES = 64 << 20;

    /** Names its packets and hashes; 0 for the stand-in that a late joiner has until its snapshot comes. */
    final int number;

    final InputLog log;
    final RollbackSimulation<G> rollbackSimulation;
    final ChecksumSender checksumSender;

    private final InputCodec spans;
    private final Queue<Bytes> blocks = new ArrayDeque<>();
    private long queuedBytes;

    SimulationRun(int number, InputLog log, RollbackSimulation<G> rollbackSimulation, ChecksumSender checksumSender) {
        this.checksumSender = checksumSender;
        this.number = number;
        this.log = log;
        this.rollbackSimulation = rollbackSimulation;
        spans = new InputCodec(log);
    }

    /** Reads the spans of a datagram. */
    void read(ByteReader in, int from) throws MalformedException {
        spans.read(in, log.allSeats(), from, rollbackSimulation.confirmed() + log.reach(), true);
    }

    /** Keeps rows from the control stream until the log has room for them. */
    void queue(Bytes packed) throws MalformedException {
        queuedBytes += packed.size() + 64;
        if (queuedBytes > MAX_QUEUED_BYTES) {
            throw new MalformedException("more rows than a match can have");
        }
        blocks.add(packed);
    }

    /** Moves queued rows into the log, as far as it has room. */
    void unpack() throws MalformedException {
        while (!blocks.isEmpty() && log.end() < rollbackSimulation.confirmed() + log.reach() - InputCodec.MAX_PACKED) {
            Bytes packed = blocks.remove();
            queuedBytes -= packed.size() + 64;
            if (InputCodec.start(packed) > log.end()
                    || spans.unpack(packed) > InputCodec.start(packed) + InputCodec.MAX_PACKED) {
                throw new MalformedException("rows that do not follow those before");
            }
        }
    }

    /** The first tick that cannot be run without more from the room. */
    int available() {
        return blocks.isEmpty() ? log.end() : Integer.MAX_VALUE;
    }
}
