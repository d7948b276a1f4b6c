package dev.evenstep.replication;

import static java.util.Objects.requireNonNull;

import dev.evenstep.entity.VisibleEntities;
import dev.evenstep.state.PartNumbers;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The entities that one receiver sees, or has yet to drop. Most are the same from one turn to the next. So it compares the two lists of
 * versions, which are small arrays, and touches a {@link SentPart} only where they differ. It pairs the lists by
 * {@link VisibleEntities#formerIndex}, and looks up by id only what that leaves.
 */
final class SentEntities {
    /** The entities of one turn. */
    private static final class Turn {
        int size;
        int[] ids = {};
        byte[][] versions = {};

        /** Each is set to null once the next turn has taken it over. */
        @Nullable
        SentPart[] parts = {};

        void resize(int size) {
            this.size = size;
            if (ids.length < size) {
                ids = new int[size + size / 2];
                versions = new byte[ids.length][];
                parts = new SentPart[ids.length];
            }
        }

        boolean has(int id, int index) {
            return index < size && ids[index] == id;
        }
    }

    private Turn current = new Turn();
    private Turn previous = new Turn();

    /** By id, those whose removal has not been acknowledged. */
    private final Map<Integer, SentPart> leaving = new HashMap<>();

    /** Those that are due, or on their way. */
    private final List<SentPart> unsettled = new ArrayList<>();

    /** Forgotten parts, for the entities that come into sight. New objects would be scattered among the garbage, and slow to fetch. */
    private final ArrayDeque<SentPart> spare = new ArrayDeque<>();

    // During an update: the indices that have no match yet in the current turn, and by id in the previous one.
    private final BitSet unmatched = new BitSet();
    private final Map<Integer, Integer> unmatchedBefore = new LinkedHashMap<>();

    private int versionBytes;

    /** {@code nextView} is the number of the first view that will have the changes. */
    void update(VisibleEntities visible, int nextView) {
        Turn oldest = previous;
        previous = current;
        current = oldest;
        current.resize(visible.size());
        matchByIndex(visible);
        matchById(visible, nextView);
        unmatchedBefore.forEach((id, former) -> remove(id, takeFormer(former), nextView));
        unmatchedBefore.clear();
        versionBytes = visible.bytes();
        unsettled.removeIf(this::settles);
    }

    private void matchByIndex(VisibleEntities visible) {
        unmatched.clear();
        for (int i = 0; i < visible.size(); i++) {
            int id = visible.id(i);
            current.ids[i] = id;
            current.versions[i] = visible.version(i);
            if (previous.has(id, visible.formerIndex(i))) {
                carryOver(visible, i, visible.formerIndex(i));
            } else if (previous.has(id, i)) {
                // The same list comes again if the game has had no tick since.
                carryOver(visible, i, i);
            } else {
                unmatched.set(i);
            }
        }
    }

    /** It leaves those that are out of sight in {@link #unmatchedBefore}. */
    private void matchById(VisibleEntities visible, int nextView) {
        for (int former = 0; former < previous.size; former++) {
            if (previous.parts[former] != null) {
                unmatchedBefore.put(previous.ids[former], former);
            }
        }
        for (int i = unmatched.nextSetBit(0); i >= 0; i = unmatched.nextSetBit(i + 1)) {
            Integer former = unmatchedBefore.remove(visible.id(i));
            if (former == null) {
                current.parts[i] = entering(visible.id(i), nextView);
                offer(visible, i);
            } else {
                carryOver(visible, i, former);
            }
        }
    }

    private void carryOver(VisibleEntities visible, int index, int former) {
        current.parts[index] = takeFormer(former);
        if (previous.versions[former] != visible.version(index)) {
            offer(visible, index);
        }
    }

    private SentPart takeFormer(int former) {
        SentPart part = requireNonNull(previous.parts[former]);
        previous.parts[former] = null;
        return part;
    }

    private void offer(VisibleEntities visible, int index) {
        SentPart part = requireNonNull(current.parts[index]);
        part.offer(visible.version(index), visible.priority(index));
        unsettle(part);
    }

    private void unsettle(SentPart part) {
        if (!part.isListed()) {
            part.setListed(true);
            unsettled.add(part);
        }
    }

    private boolean settles(SentPart part) {
        if (part.isForgotten()) {
            leaving.remove(PartNumbers.entityId(part.number()));
            spare.push(part);
        }
        part.setListed(!part.isForgotten() && (part.isDue() || part.isInFlight()));
        return !part.isListed();
    }

    private SentPart entering(int id, int nextView) {
        SentPart back = leaving.remove(id);
        if (back != null) {
            return back;
        }
        int number = PartNumbers.ofEntity(id);
        return spare.isEmpty() ? new SentPart(number, false) : spare.pop().reuse(number, nextView);
    }

    private void remove(int id, SentPart part, int nextView) {
        part.remove(nextView);
        leaving.put(id, part);
        unsettle(part);
    }

    List<SentPart> unsettled() {
        return unsettled;
    }

    /** About how much memory it keeps alive. */
    long heldBytes() {
        return versionBytes + 128L * (current.size + leaving.size() + spare.size());
    }
}
