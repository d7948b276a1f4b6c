package dev.evenstep.state;

import dev.evenstep.Dice;
import dev.evenstep.Memory;
import dev.evenstep.State;
import java.nio.ByteBuffer;

/** The 64-bit hash of a state. It finds accidents, and is no defence against a cheat. Replays depend on it. */
public final class StateHash {
    private final StateCodec codec = new StateCodec() {
        @Override
        public void memory(String name, Memory memory) {
            int64(name, memory.hash());
        }

        @Override
        protected boolean namesAssets() {
            return false;
        }
    };
    private ByteBuffer saved = ByteBuffer.allocate(0);

    public long of(State state) {
        saved = codec.save(state, saved);
        long hash = saved.remaining();
        while (saved.remaining() >= Long.BYTES) {
            hash = Dice.mix(hash + saved.getLong());
        }
        long tail = 1;
        while (saved.hasRemaining()) {
            tail = tail << 8 | (saved.get() & 0xff);
        }
        return Dice.mix(hash + tail);
    }
}
