package dev.evenstep.play;

import dev.evenstep.Bytes;
import dev.evenstep.Game;
import dev.evenstep.Intermittent;
import dev.evenstep.log.Log;
import dev.evenstep.log.Snapshot;
import dev.evenstep.log.Spans;
import dev.evenstep.wire.Writer;
import java.nio.ByteBuffer;

/** Holds a snapshot in buffers that are used again for the next. {@link RunUp} has its layout. */
public final class Keepsake {
    private final StateCodec codec = new StateCodec();
    private final Writer rows = new Writer();
    private ByteBuffer state;
    private int tick;

    public Keepsake(int expectedBytes) {
        state = ByteBuffer.allocate(expectedBytes);
    }

    /** The game has run the ticks before {@code from}, and the snapshot is to be of {@code to}. */
    void take(Game game, int from, int to, Log log) {
        state = codec.save(game, state);
        tick = to;
        rows.truncate(0);
        if (game instanceof Intermittent) {
            rows.varint((long) to - from);
        }
        if (game instanceof Intermittent && from < to) {
            rows.bytes(new Spans(log).pack(from, to));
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
