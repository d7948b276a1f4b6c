package dev.evenstep.play;

import dev.evenstep.State;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * A fixed number of saved states, oldest first. The first is at or below the confirmed tick and the second waits to
 * take its place, so any unconfirmed tick can be reached. The rest cover the window, where rollbacks normally land.
 */
final class Checkpoints {
    private final State game;
    private final StateCodec codec = new StateCodec();
    private final ByteBuffer[] states;
    private final int[] ticks;
    private int count;

    Checkpoints(State game, int window) {
        this.game = game;
        ticks = new int[window + 3];
        states = new ByteBuffer[ticks.length];
        int size = codec.save(game, ByteBuffer.allocate(0)).limit();
        Arrays.setAll(states, slot -> ByteBuffer.allocate(size));
    }

    /** The tick of the newest checkpoint, or -1. */
    int newest() {
        return count == 0 ? -1 : ticks[count - 1];
    }

    /** Saves the game as the state before {@code tick}, which is later than {@link #newest}. */
    void save(int tick, int confirmed) {
        while (count > 1 && ticks[1] <= confirmed) {
            remove(0);
        }
        if (count == ticks.length) {
            remove(2);
        }
        states[count] = codec.save(game, states[count]);
        ticks[count++] = tick;
    }

    /** Loads the newest checkpoint at or before {@code tick}, forgets the later ones, and returns its tick. */
    int restore(int tick) {
        while (newest() > tick) {
            count--;
        }
        codec.load(game, states[count - 1]);
        return newest();
    }

    private void remove(int index) {
        ByteBuffer free = states[index];
        count--;
        System.arraycopy(states, index + 1, states, index, count - index);
        System.arraycopy(ticks, index + 1, ticks, index, count - index);
        states[count] = free;
    }
}
