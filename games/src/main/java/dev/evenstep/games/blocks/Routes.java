package dev.evenstep.games.blocks;

import java.util.BitSet;

/** Finds the places where a piece can be locked, and the first key of a shortest way to each. */
final class Routes {
    private static final int MAX_PLACES = 256;
    private static final int MAX_POSES = 1024;
    private static final Action[] MOVES = {Action.CW, Action.CCW, Action.LEFT, Action.RIGHT};

    private final Falling probe = new Falling();
    private final BitSet seen = new BitSet(Falling.POSES);
    private final short[] queue = new short[MAX_POSES];
    private final Action[] queuedKeys = new Action[MAX_POSES];
    private int queued;

    private final long[] places = new long[MAX_PLACES];
    private final int[] poses = new int[MAX_PLACES];
    private final Action[] firstKeys = new Action[MAX_PLACES];
    private int size;

    /** Ignores gravity, and soft-drops only all the way down, as a person does. */
    void search(Stack stack, Piece piece, int start) {
        seen.clear();
        queued = 0;
        size = 0;
        probe.set(piece, start);
        visit(Action.HARD_DROP);
        for (int i = 0; i < queued; i++) {
            for (Action move : MOVES) {
                probe.set(piece, queue[i]);
                if (probe.move(move, stack)) {
                    visit(i == 0 ? move : queuedKeys[i]);
                }
            }
            probe.set(piece, queue[i]);
            probe.drop(stack);
            addPlace(queuedKeys[i]);
            visit(i == 0 ? Action.SOFT_DROP : queuedKeys[i]);
        }
    }

    private void visit(Action firstKey) {
        int pose = probe.pose();
        if (queued < MAX_POSES && !seen.get(pose)) {
            seen.set(pose);
            queue[queued] = (short) pose;
            queuedKeys[queued++] = firstKey;
        }
    }

    private void addPlace(Action firstKey) {
        long place = probe.footprint() << 2 | probe.spin().index();
        if (size < MAX_PLACES && indexOf(place) < 0) {
            places[size] = place;
            poses[size] = probe.pose();
            firstKeys[size++] = firstKey;
        }
    }

    int size() {
        return size;
    }

    /** Names a place by its cells and spin, so that a later search can find it again. */
    long place(int index) {
        return places[index];
    }

    /** Gives -1 for a place that cannot be reached. */
    int indexOf(long place) {
        for (int i = 0; i < size; i++) {
            if (places[i] == place) {
                return i;
            }
        }
        return -1;
    }

    int pose(int index) {
        return poses[index];
    }

    Action firstKey(int index) {
        return firstKeys[index];
    }
}
