package dev.evenstep.state;

import dev.evenstep.Memory;
import dev.evenstep.State;
import dev.evenstep.graph.Checkpoint;
import dev.evenstep.graph.ObjectGraph;
import dev.evenstep.internal.PagedBytes;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A fixed number of saved states, oldest first. The first is at or below the confirmed tick and the second waits to
 * take its place, so any unconfirmed tick can be reached. The rest cover the window, where rollbacks normally land.
 * A {@link Memory} is not copied, but marked, and an {@link ObjectGraph} goes into a {@link Checkpoint}.
 */
public final class CheckpointRing extends StateCodec {
    public static final int NONE = -1;

    private final State game;
    private final List<Memory> memories = new ArrayList<>();
    private final ByteBuffer[] states;
    /** For each state, one for each {@link ObjectGraph} that the game shows. */
    private final List<List<Checkpoint>> graphs = new ArrayList<>();

    private final int[] ticks;
    private final long[] marks;
    private long lastMark;
    private int count;
    private boolean findingMemories = true;
    /** Of the state that is being saved or loaded. */
    private int slot;

    private int graphsVisited;

    public CheckpointRing(State game, int slots) {
        this.game = game;
        ticks = new int[slots];
        marks = new long[slots];
        states = new ByteBuffer[slots];
        while (graphs.size() < slots) {
            graphs.add(new ArrayList<>());
        }
        int size = save(game, ByteBuffer.allocate(0)).limit();
        findingMemories = false;
        Arrays.setAll(states, each -> ByteBuffer.allocate(size));
    }

    public int slots() {
        return states.length;
    }

    /** The size of the whole state, as it was when last saved. */
    public long bytes() {
        long bytes = states[0].capacity();
        for (int i = 0; i < memories.size(); i++) {
            bytes += memories.get(i).size();
        }
        for (int i = 0; i < graphs.get(0).size(); i++) {
            bytes += graphs.get(0).get(i).bytes();
        }
        return bytes;
    }

    /** The tick of the newest checkpoint, or {@link #NONE}. */
    public int newest() {
        return count == 0 ? NONE : ticks[count - 1];
    }

    /** Saves the game as the state before {@code tick}, which is later than {@link #newest}. */
    public void save(int tick, int confirmed) {
        while (count > 1 && ticks[1] <= confirmed) {
            remove(0);
        }
        if (count == ticks.length) {
            remove(2);
        }
        slot = count;
        graphsVisited = 0;
        states[count] = save(game, states[count]);
        marks[count] = ++lastMark;
        ticks[count++] = tick;
        for (int i = 0; i < memories.size(); i++) {
            PagedBytes.of(memories.get(i)).forgetBefore(marks[0]);
            PagedBytes.of(memories.get(i)).mark(lastMark);
        }
    }

    /** Loads the newest checkpoint at or before {@code tick}, forgets the later ones, and returns its tick. */
    public int restore(int tick) {
        while (newest() > tick) {
            count--;
        }
        for (int i = 0; i < memories.size(); i++) {
            PagedBytes.of(memories.get(i)).undoTo(marks[count - 1]);
        }
        slot = count - 1;
        graphsVisited = 0;
        load(game, states[count - 1]);
        return newest();
    }

    /** Forgets them all, so that a memory stops keeping its old pages. */
    public void clear() {
        count = 0;
        for (int i = 0; i < memories.size(); i++) {
            PagedBytes.of(memories.get(i)).forgetBefore(lastMark + 1);
        }
    }

    @Override
    public void memory(String name, Memory memory) {
        if (findingMemories) {
            memories.add(memory);
        } else if (!memories.contains(memory)) {
            throw new IllegalStateException("The memory '" + name + "' is not the one that the game began with.");
        }
    }

    @Override
    public void graph(ObjectGraph graph) {
        List<Checkpoint> checkpoints = graphs.get(slot);
        if (graphsVisited == checkpoints.size()) {
            checkpoints.add(new Checkpoint());
        }
        Checkpoint checkpoint = checkpoints.get(graphsVisited++);
        if (isLoading()) {
            checkpoint.restore().fields(this);
            checkpoint.finishRestore();
        } else {
            checkpoint.save(graph).fields(this);
        }
    }

    private void remove(int index) {
        graphs.add(count - 1, graphs.remove(index));
        ByteBuffer free = states[index];
        count--;
        System.arraycopy(states, index + 1, states, index, count - index);
        System.arraycopy(ticks, index + 1, ticks, index, count - index);
        System.arraycopy(marks, index + 1, marks, index, count - index);
        states[count] = free;
    }
}
