package dev.evenstep.replication;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Dice;
import dev.evenstep.entity.VisibleEntities;
import dev.evenstep.protocol.Codec;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Serializer;
import dev.evenstep.state.PartNumbers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The entities that one receiver sees, or has yet to drop. Most are the same from one turn to the next. So it compares the two lists of
 * versions, which are small arrays, and touches a {@link SentPart} only where they differ.
 */
final class SentEntities {
    /** The entities of one turn, with a hash table from an id to its place among them. */
    private static final class Turn {
        private static final int EMPTY = -1;

        int size;
        int[] ids = {};
        byte[][] versions = {};

        /** Each is set to null once the next turn has taken it over. */
        @Nullable
        SentPart[] parts = {};

        /** By open addressing, and at most a quarter full. */
        int[] places = {EMPTY};

        /** An elected authority chooses the ids, and must not be able to make them collide. No view depends on it. */
        private final long multiplier = Dice.mix(System.identityHashCode(this)) | 1;

        void clear(int capacity) {
            if (ids.length < capacity) {
                ids = new int[2 * Integer.highestOneBit(capacity)];
                versions = new byte[ids.length][];
                parts = new SentPart[ids.length];
                places = new int[4 * ids.length];
            }
            Arrays.fill(places, EMPTY);
            size = 0;
        }

        /** Where the id is in the table, or would go. */
        int bucketOf(int id) {
            int bucket = (int) ((multiplier * id) >>> Integer.SIZE) & (places.length - 1);
            while (places[bucket] != EMPTY && ids[places[bucket]] != id) {
                bucket = (bucket + 1) & (places.length - 1);
            }
            return bucket;
        }

        void add(int id, byte[] version, SentPart part) {
            places[bucketOf(id)] = size;
            ids[size] = id;
            versions[size] = version;
            parts[size++] = part;
        }
    }

    private Turn current = new Turn();
    private Turn previous = new Turn();

    /** By id, those whose removal has not been acknowledged. */
    private final Map<Integer, SentPart> leaving = new HashMap<>();

    /** Those that are due, or on their way. */
    private final List<SentPart> unsettled = new ArrayList<>();

    private int versionBytes;

    /** {@code nextView} is the number of the first view that will have the changes. */
    void update(VisibleEntities visible, int nextView) {
        Turn before = current;
        current = previous;
        previous = before;
        current.clear(visible.size());
        for (int i = 0; i < visible.size(); i++) {
            int place = before.places[before.bucketOf(visible.id(i))];
            SentPart part = place == Turn.EMPTY ? entering(visible.id(i)) : requireNonNull(before.parts[place]);
            if (place == Turn.EMPTY || before.versions[place] != visible.version(i)) {
                part.offer(visible.version(i), visible.priority(i));
                unsettle(part);
            }
            if (place != Turn.EMPTY) {
                before.parts[place] = null;
            }
            current.add(visible.id(i), visible.version(i), part);
        }
        for (int place = 0; place < before.size; place++) {
            SentPart gone = before.parts[place];
            if (gone != null) {
                remove(before.ids[place], gone, nextView);
            }
        }
        versionBytes = visible.bytes();
        unsettled.removeIf(this::settles);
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
        }
        part.setListed(!part.isForgotten() && (part.isDue() || part.isInFlight()));
        return !part.isListed();
    }

    private SentPart entering(int id) {
        SentPart back = leaving.remove(id);
        return back == null ? new SentPart(PartNumbers.ofEntity(id), false) : back;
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
        return versionBytes + 128L * (current.size + leaving.size());
    }

    /** Another sender needs only the ids that the receiver may hold, so as to remove those that it no longer sees. */
    void serialize(Serializer io) throws MalformedException {
        var held = new ArrayList<>(leaving.keySet());
        Arrays.stream(current.ids, 0, current.size).forEach(held::add);
        io.elements(held, Codec.VARINT);
        if (io.isReading()) {
            held.forEach(id -> remove(id, new SentPart(PartNumbers.ofEntity(id), true), 0));
        }
    }
}
