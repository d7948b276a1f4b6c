package dev.evenstep.rollback;

import dev.evenstep.Bytes;
import dev.evenstep.Game;
import dev.evenstep.input.InputCodec;
import dev.evenstep.input.InputLog;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.rollback.desync.ChecksumSender;
import java.util.ArrayDeque;
import java.util.Queue;

/** A stretch of following the log from one starting state. A snapshot ends one run and starts the next. */
final class RollbackRun<G extends Game> {
    private static final int MAX_QUEUED_BYTES = 64 << 20;
    private static final int BLOCK_OVERHEAD = 64;

    private final int number;
    private final InputLog log;
    private final InputCodec codec;
    private final RollbackSimulation<G> simulation;
    private final ChecksumSender checksums;

    /** Rows from the control stream, which wait until the log has room for them. */
    private final Queue<Bytes> blocks = new ArrayDeque<>();

    private long queuedBytes;

    RollbackRun(int number, InputLog log, RollbackSimulation<G> simulation, ChecksumSender checksums) {
        this.number = number;
        this.log = log;
        this.simulation = simulation;
        this.checksums = checksums;
        codec = new InputCodec(log);
    }

    /** Names its packets and hashes. */
    int number() {
        return number;
    }

    InputLog log() {
        return log;
    }

    RollbackSimulation<G> simulation() {
        return simulation;
    }

    ChecksumSender checksums() {
        return checksums;
    }

    /** Reads the spans of a datagram. */
    void read(ByteReader in, int from) throws MalformedException {
        codec.read(in, from, simulation.confirmed() + log.reach(), true);
    }

    void queue(Bytes packed) throws MalformedException {
        queuedBytes += packed.size() + BLOCK_OVERHEAD;
        if (queuedBytes > MAX_QUEUED_BYTES) {
            throw new MalformedException("more rows than a match can have");
        }
        blocks.add(packed);
    }

    /** Moves queued rows into the log, as far as it has room. */
    void dequeue() throws MalformedException {
        while (!blocks.isEmpty() && log.end() < simulation.confirmed() + log.reach() - InputCodec.MAX_PACKED) {
            Bytes packed = blocks.remove();
            queuedBytes -= packed.size() + BLOCK_OVERHEAD;
            int start = InputCodec.start(packed);
            if (start > log.end() || codec.unpack(packed) > start + InputCodec.MAX_PACKED) {
                throw new MalformedException("rows that do not follow those before");
            }
        }
    }

    /** The first tick that cannot be run without more from the room. */
    int available() {
        return blocks.isEmpty() ? log.end() : Integer.MAX_VALUE;
    }
}
