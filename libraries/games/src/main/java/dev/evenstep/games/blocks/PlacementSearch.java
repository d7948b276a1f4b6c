package dev.evenstep.games.blocks;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Finds the places where a piece can be locked, and the first key of a shortest way to each. */
final class PlacementSearch {
    private static final int MAX_PLACES = 256;
    private static final int MAX_POSES = 1024;
    private static final long EVERYWHERE = -1;

    // Keys are kept as their places here. The moves come first.
    private static final Action[] KEYS = {
        Action.CW, Action.CCW, Action.LEFT, Action.RIGHT, Action.SOFT_DROP, Action.HARD_DROP
    };
    private static final byte SOFT_DROP = 4;
    private static final byte HARD_DROP = 5;

    private final Falling probe = new Falling();
    private final BitSet seen = new BitSet(Falling.POSES);
    private final short[] queue = new short[MAX_POSES];
    private final byte[] queuedKeys = new byte[MAX_POSES];
    private int queued;

    private final long[] places = new long[MAX_PLACES];
    private final int[] poses = new int[MAX_PLACES];

    private int size;

    /** Lists every place. */
    void search(Stack stack, Piece piece, int start) {
        search(stack, piece, start, EVERYWHERE);
    }

    /** Null if {@code place} cannot be reached. */
    @Nullable
    Action firstKey(Stack stack, Falling falling, long place) {
        return search(stack, falling.piece(), falling.pose(), place);
    }

    /** Ignores gravity, and soft-drops only all the way down, as a person does. */
    private @Nullable Action search(Stack stack, Piece piece, int start, long goal) {
        int height = stack.height();
        seen.clear();
        queued = 0;
        size = 0;
        probe.set(piece, start);
        visit(HARD_DROP);
        for (int i = 0; i < queued; i++) {
            for (byte move = 0; move < SOFT_DROP; move++) {
                probe.set(piece, queue[i]);
                if (probe.move(KEYS[move], stack)) {
                    visit(i == 0 ? move : queuedKeys[i]);
                }
            }
            probe.set(piece, queue[i]);
            probe.drop(stack, height);
            long place = probe.footprint() << 2 | probe.spin().index();
            if (place == goal) {
                return KEYS[queuedKeys[i]];
            } else if (goal == EVERYWHERE && size < MAX_PLACES && !has(place)) {
                places[size] = place;
                poses[size++] = probe.pose();
            }
            visit(i == 0 ? SOFT_DROP : queuedKeys[i]);
        }
        return null;
    }

    private void visit(byte firstKey) {
        int pose = probe.pose();
        if (queued < MAX_POSES && !seen.get(pose)) {
            seen.set(pose);
            queue[queued] = (short) pose;
            queuedKeys[queued++] = firstKey;
        }
    }

    int size() {
        return size;
    }

    /** Names a place by its cells and spin, so that a later search can find it again. */
    long place(int index) {
        return places[index];
    }

    private boolean has(long place) {
        for (int i = 0; i < size; i++) {
            if (places[i] == place) {
                return true;
            }
        }
        return false;
    }

    int pose(int index) {
        return poses[index];
    }
}
