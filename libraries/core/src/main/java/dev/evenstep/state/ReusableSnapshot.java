package dev.evenstep.state;

import dev.evenstep.Bytes;
import dev.evenstep.Game;
import dev.evenstep.Intermittent;
import dev.evenstep.input.InputCodec;
import dev.evenstep.input.InputLog;
import dev.evenstep.protocol.ByteWriter;
import java.nio.ByteBuffer;

/** Holds a snapshot in buffers that are used again for the next. {@link SnapshotCodec} has its layout. */
public final class ReusableSnapshot {
    private final StateCodec codec = new StateCodec();
    private final ByteWriter rows = new ByteWriter();
    private ByteBuffer state;
    private int tick;

    public ReusableSnapshot(int expectedBytes) {
        state = ByteBuffer.allocate(expectedBytes);
    }

    /** The game has run the ticks before {@code from}, and the snapshot is to be of {@code to}. */
    public void take(Game game, int from, int to, InputLog log) {
        state = codec.save(game, state);
        tick = to;
        rows.truncate(0);
        if (game instanceof Intermittent) {
            rows.varint((long) to - from);
        }
        if (game instanceof Intermittent && from < to) {
            rows.bytes(new InputCodec(log).pack(new ByteWriter(), from, to).toBytes());
        }
    }

    /** 0 until it has been given a state. */
    public int tick() {
        return tick;
    }

    public Snapshot snapshot() {
        ByteBuffer whole = ByteBuffer.allocate(rows.size() + state.limit());
        return new Snapshot(
                tick, Bytes.of(whole.put(rows.toArray()).put(state.rewind()).array()));
    }
}
