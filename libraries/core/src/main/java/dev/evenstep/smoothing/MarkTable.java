package dev.evenstep.smoothing;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Limits;
import dev.evenstep.Smoothing;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The marked things of one {@link Smoothing}, by key. Only a new key allocates. */
final class MarkTable implements Smoothing.Marks {
    /** An object's identity, or else a number. */
    private static final class Key {
        private @Nullable Object object;
        private long number;

        Key set(@Nullable Object object, long number) {
            this.object = object;
            this.number = number;
            return this;
        }

        @Override
        public int hashCode() {
            return object == null ? Long.hashCode(number) : System.identityHashCode(object);
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Key key && key.object == object && key.number == number;
        }
    }

    private record Entry(Key key, SmoothedPose pose) {}

    private final Supplier<SmoothedPose> newPose;
    private final Map<Key, SmoothedPose> poses = new HashMap<>();
    private final List<Entry> entries = new ArrayList<>();

    /** Is used again for each look-up. */
    private final Key wanted = new Key();

    private int marks;

    MarkTable(Supplier<SmoothedPose> newPose) {
        this.newPose = newPose;
    }

    /** Has the marker mark everything once. */
    <G> void read(Smoothing.Marker<? super G> marker, G game) {
        marks = 0;
        marker.mark(game, this);
    }

    @Override
    public Smoothing.Mark mark(Object key, double x, double y) {
        return findOrAdd(keyOf(key)).mark(x, y);
    }

    @Override
    public Smoothing.Mark mark(long key, double x, double y) {
        return findOrAdd(wanted.set(null, key)).mark(x, y);
    }

    private SmoothedPose findOrAdd(Key key) {
        Limits.check("The number of marked positions", ++marks, 1, Limits.MARKS);
        SmoothedPose pose = poses.get(key);
        if (pose == null) {
            pose = newPose.get();
            var entry = new Entry(new Key().set(key.object, key.number), pose);
            poses.put(entry.key, pose);
            entries.add(entry);
        }
        return pose;
    }

    private Key keyOf(Object key) {
        if (key instanceof Integer || key instanceof Long) {
            return wanted.set(null, ((Number) key).longValue());
        }
        return wanted.set(requireNonNull(key, "A mark's key is null."), 0);
    }

    @Nullable
    SmoothedPose find(Object key) {
        return poses.get(keyOf(key));
    }

    @Nullable
    SmoothedPose find(long key) {
        return poses.get(wanted.set(null, key));
    }

    int size() {
        return entries.size();
    }

    SmoothedPose get(int index) {
        return entries.get(index).pose;
    }

    /** Forgets those that the game no longer has. */
    void removeAbsent() {
        for (int i = entries.size() - 1; i >= 0; i--) {
            if (!get(i).isPresent()) {
                poses.remove(entries.get(i).key);
                entries.set(i, entries.get(entries.size() - 1));
                entries.remove(entries.size() - 1);
            }
        }
    }

    void clear() {
        poses.clear();
        entries.clear();
    }
}
