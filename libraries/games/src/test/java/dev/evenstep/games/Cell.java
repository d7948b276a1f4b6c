package dev.evenstep.games;

import dev.evenstep.InputWriter;
import dev.evenstep.Setup;
import java.nio.ByteBuffer;

/** Collects what controls write for one seat and tick. */
public record Cell(Setup setup, int seat, int tick, int delay, ByteBuffer buffer) implements InputWriter {
    public Cell(Setup setup, int seat, int tick, int delay, int capacity) {
        this(setup, seat, tick, delay, ByteBuffer.allocate(capacity));
    }

    @Override
    public int localSeat() {
        return 0;
    }

    @Override
    public int remaining() {
        return buffer.remaining();
    }

    @Override
    public void putByte(int value) {
        buffer.put((byte) value);
    }

    public byte[] bytes() {
        var bytes = new byte[buffer.position()];
        buffer.get(0, bytes);
        return bytes;
    }
}
