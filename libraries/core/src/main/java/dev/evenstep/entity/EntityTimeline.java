package dev.evenstep.entity;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** The versions of one entity at a member: the one that is shown, and those that are still to come. */
final class EntityTimeline {
    /**
     * @param tick of the view that brought it
     * @param layout null for a removal
     * @param blendTicks how long before its anchors the previous version stops being right
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Version(int tick, @Nullable EntityLayout layout, double[] values, boolean isExact, int blendTicks) {}

    private final ArrayDeque<Version> waiting = new ArrayDeque<>(2);
    private Version shown = new Version(0, null, new double[0], false, 0);

    void add(Version version) {
        waiting.add(version);
    }

    Version shown() {
        return shown;
    }

    Version newest() {
        return waiting.isEmpty() ? shown : waiting.getLast();
    }

    /** Returns how many versions it has passed. */
    int advanceTo(double tick) {
        int passed = 0;
        for (; !waiting.isEmpty() && waiting.element().tick <= tick; passed++) {
            shown = waiting.remove();
        }
        return passed;
    }

    /** Whether it has been removed, and has not come back. */
    boolean isOver() {
        return shown.layout == null && waiting.isEmpty();
    }

    /** The values at {@code tick} of an entity that is shown. A motion may start before the view that brings it, so it looks ahead. */
    void evaluate(double tick, double[] out, double[] scratch) {
        EntityLayout layout = requireNonNull(shown.layout);
        System.arraycopy(shown.values, 0, out, 0, layout.valueCount());
        for (Motion motion : layout.motions()) {
            Version current = shown;
            Version next = null;
            for (Iterator<Version> later = waiting.iterator(); next == null && later.hasNext(); ) {
                Version version = later.next();
                if (version.layout != layout) {
                    break;
                } else if (motion.anchor(version.values) <= tick) {
                    current = version;
                } else {
                    next = version;
                }
            }
            if (next == null || !blend(motion, current, next, tick, out, scratch)) {
                motion.evaluate(current.values, tick, out);
            }
        }
    }

    /** Returns false unless {@code tick} lies in the gap between the two versions, and that is no teleport. */
    private static boolean blend(
            Motion motion, Version current, Version next, double tick, double[] out, double[] change) {
        double start = motion.anchor(next.values) - next.blendTicks;
        if (tick <= start) {
            return false;
        }
        motion.evaluate(current.values, start, out);
        motion.subtract(next.values, out, change);
        motion.add(out, change, (tick - start) / next.blendTicks);
        return !motion.isTeleport(change, next.blendTicks);
    }
}
