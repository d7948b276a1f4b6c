package dev.evenstep.rollback;

import dev.evenstep.Bytes;
import dev.evenstep.input.InputCodec;
import dev.evenstep.input.InputLog;
import dev.evenstep.protocol.MalformedException;
import java.util.ArrayDeque;
import java.util.Queue;

/** Blocks of confirmed rows that have come by the control stream, and wait until a member's log has room for them. */
final class RowQueue {
    private static final int MAX_BYTES = 64 << 20;
    private static final int BLOCK_OVERHEAD = 64;

    private final Queue<Bytes> blocks = new ArrayDeque<>();
    private long bytes;

    void add(Bytes packed) throws MalformedException {
        bytes += packed.size() + BLOCK_OVERHEAD;
        if (bytes > MAX_BYTES) {
            throw new MalformedException("more rows than a match can have");
        }
        blocks.add(packed);
    }

    /** Moves the blocks that end by {@code limit} into {@code log}. */
    void drainTo(InputLog log, int limit) throws MalformedException {
        while (!blocks.isEmpty() && log.end() < limit - InputCodec.MAX_PACKED) {
            Bytes packed = blocks.remove();
            bytes -= packed.size() + BLOCK_OVERHEAD;
            int start = InputCodec.start(packed);
            if (start > log.end() || new InputCodec(log).unpack(packed) > start + InputCodec.MAX_PACKED) {
                throw new MalformedException("rows that do not follow those before");
            }
        }
    }

    boolean isEmpty() {
        return blocks.isEmpty();
    }
}
