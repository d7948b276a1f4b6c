package dev.evenstep.replication;

import dev.evenstep.state.PartNumbers;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** A map from {@link PartNumbers}. The fixed parts' are small and dense, so those index a list, which misses the cache less than hashing does. */
final class PartMap<T> {
    private final List<@Nullable T> fixed = new ArrayList<>();
    private final Map<Integer, T> entities = new HashMap<>();
    private int fixedCount;

    @Nullable
    T get(int part) {
        if (PartNumbers.isEntity(part)) {
            return entities.get(part);
        }
        return part < fixed.size() ? fixed.get(part) : null;
    }

    void put(int part, T value) {
        if (PartNumbers.isEntity(part)) {
            entities.put(part, value);
            return;
        }
        while (fixed.size() <= part) {
            fixed.add(null);
        }
        if (fixed.set(part, value) == null) {
            fixedCount++;
        }
    }

    /** Returns what the entity had. A fixed part is never removed. */
    @Nullable
    T removeEntity(int part) {
        return entities.remove(part);
    }

    /** A copy of the entities' part numbers. */
    List<Integer> entityParts() {
        return List.copyOf(entities.keySet());
    }

    int size() {
        return fixedCount + entities.size();
    }

    void forEach(BiConsumer<Integer, T> action) {
        for (int part = 0; part < fixed.size(); part++) {
            T value = fixed.get(part);
            if (value != null) {
                action.accept(part, value);
            }
        }
        entities.forEach(action);
    }
}
