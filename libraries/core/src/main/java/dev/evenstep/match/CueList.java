package dev.evenstep.match;

import dev.evenstep.Dice;
import dev.evenstep.Effect;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Cues in the order of their ticks. Each can also be found by its key in constant time, so matching a rollback's effects is linear. */
final class CueList {
    /** What makes two effects the same one. */
    record Key(int tick, int kind, int seat, long value) {
        /** A record's own hash would collide for the small, regular numbers that games use. */
        @Override
        public int hashCode() {
            return (int) Dice.mix(
                    Dice.mix(Dice.mix((long) tick << Integer.SIZE | (seat & 0xffffffffL)) + kind) + value);
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Key key
                    && tick == key.tick
                    && kind == key.kind
                    && seat == key.seat
                    && value == key.value;
        }
    }

    /**
     * @param cued the effect as the listener has heard of it
     * @param latest the effect as it was last simulated
     */
    record Cue(Key key, Effect cued, Effect latest) {}

    /** It still has the cues that {@link #take} has removed from the middle, until they come to an end of it. */
    private final Deque<Cue> inOrder = new ArrayDeque<>();

    private final Map<Key, Deque<Cue>> byKey = new HashMap<>();

    void addFirst(Cue cue) {
        inOrder.addFirst(cue);
        byKey.computeIfAbsent(cue.key, key -> new ArrayDeque<>(1)).addFirst(cue);
    }

    void addLast(Cue cue) {
        inOrder.addLast(cue);
        byKey.computeIfAbsent(cue.key, key -> new ArrayDeque<>(1)).addLast(cue);
    }

    /** Removes the first cue with that key, if there is one. */
    @Nullable
    Cue take(Key key) {
        Deque<Cue> same = byKey.get(key);
        return same == null ? null : removed(same.removeFirst(), same);
    }

    /** Removes the first cue, if it is of {@code tick} or before. */
    @Nullable
    Cue takeFirstThrough(int tick) {
        while (!inOrder.isEmpty() && inOrder.getFirst().latest.tick() <= tick) {
            Cue cue = inOrder.removeFirst();
            Deque<Cue> same = byKey.get(cue.key);
            if (same != null && isSame(same.getFirst(), cue)) {
                return removed(same.removeFirst(), same);
            }
        }
        return null;
    }

    /** Removes the last cue, if it is of {@code tick} or later. */
    @Nullable
    Cue takeLastFrom(int tick) {
        while (!inOrder.isEmpty() && inOrder.getLast().latest.tick() >= tick) {
            Cue cue = inOrder.removeLast();
            Deque<Cue> same = byKey.get(cue.key);
            if (same != null && isSame(same.getLast(), cue)) {
                return removed(same.removeLast(), same);
            }
        }
        return null;
    }

    @SuppressWarnings("ReferenceEquality") // A tick may emit two effects that are equal.
    private static boolean isSame(Cue one, Cue other) {
        return one == other;
    }

    private Cue removed(Cue cue, Deque<Cue> same) {
        if (same.isEmpty()) {
            byKey.remove(cue.key);
        }
        return cue;
    }
}
