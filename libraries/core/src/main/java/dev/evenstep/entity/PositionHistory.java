package dev.evenstep.entity;

import dev.evenstep.Fields;
import dev.evenstep.Limits;
import dev.evenstep.input.InputCell;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keeps where each entity with a radius was for the last half second, about 30 times a second, for lag compensation. The samples are part of
 * the state, so a replay and a room that has moved find the same hits.
 *
 * <p>Each entity has a ring of x, y and z. The store has a ring of the longest move that any of them made before each sample, which says how
 * much further than its own reach a query must look in the spatial index.
 *
 * @param ticksApart between two samples
 * @param samples in a ring; 0 if none are kept
 */
public record PositionHistory(int ticksApart, int samples) {
    public static final PositionHistory NONE = new PositionHistory(1, 0);

    private static final int AXES = 3;
    private static final int MAX_FLOATS = AXES * 64;

    /** A move of more than this many of its radii between two samples is a teleport. It cannot be hit where it was before that. */
    private static final int TELEPORT_RADII = 16;

    /** Enough for the longest lag that an input can state. */
    public static PositionHistory at(int tickRate) {
        int ticksApart = Math.max(1, tickRate / 30);
        return new PositionHistory(
                ticksApart, (int) Math.ceil(InputCell.lagTicks(InputCell.MAX_LAG, tickRate) / ticksApart) + 2);
    }

    /** Takes a sample if one is due at that {@code age}. It returns the store's ring, which it makes the first time. */
    float @Nullable [] record(List<? extends @Nullable EntityBase> entities, float @Nullable [] longestMoves, int age) {
        if (samples == 0 || age % ticksApart != 0) {
            return longestMoves;
        }
        float[] moves = longestMoves == null ? new float[samples] : longestMoves;
        int sample = age / ticksApart % samples;
        double longestSquared = 0;
        for (int i = 0; i < entities.size(); i++) {
            EntityBase entity = entities.get(i);
            if (entity != null && (entity.history() != null || entity.radius() > 0)) {
                longestSquared = Math.max(longestSquared, record(entity, sample));
            }
        }
        moves[sample] = (float) Math.sqrt(longestSquared);
        return moves;
    }

    /** Puts its position at that place in its ring, and returns the square of how far it has moved. */
    private double record(EntityBase entity, int sample) {
        float x = (float) entity.x();
        float y = (float) entity.y();
        float z = (float) entity.z();
        float[] ring = entity.history();
        int at = AXES * sample;
        int before = (at == 0 ? AXES * samples : at) - AXES;
        if (ring == null) {
            ring = new float[AXES * samples];
            entity.history(ring);
        } else {
            double moved = square(x - ring[before]) + square(y - ring[before + 1]) + square(z - ring[before + 2]);
            if (moved <= square(TELEPORT_RADII * entity.radius())) {
                put(ring, at, x, y, z);
                return moved;
            }
        }
        // It is new or has teleported, so it counts as having always been here.
        for (int i = 0; i < ring.length; i += AXES) {
            put(ring, i, x, y, z);
        }
        return 0;
    }

    private static void put(float[] ring, int at, float x, float y, float z) {
        ring[at] = x;
        ring[at + 1] = y;
        ring[at + 2] = z;
    }

    private static double square(double value) {
        return value * value;
    }

    /** The moment that lies that many {@code ticks} before the store's present {@code age}. */
    Moment rewind(float @Nullable [] longestMoves, int age, double ticks) {
        if (longestMoves == null || samples == 0 || ticks <= 0) {
            return new Moment(NONE, age, age, 0);
        }
        double time = Math.max(0, age - Math.min(ticks, (samples - 2.0) * ticksApart));
        // Since the latest sample an entity may have gone as far as in the one before, and twice that allows for
        // speeding up.
        double margin = 2.0 * longestMoves[age / ticksApart % samples];
        for (int sample = (int) (time / ticksApart) + 1; sample <= age / ticksApart; sample++) {
            margin += longestMoves[sample % samples];
        }
        return new Moment(this, age, time, margin);
    }

    /** @param margin how far any entity may have moved between then and now */
    record Moment(PositionHistory history, int age, double time, double margin) {
        /** Where the entity of that index in the grid was, on axis 0, 1 or 2. */
        double coordinate(SpatialGrid grid, int index, int axis) {
            EntityBase entity = grid.entity(index);
            float[] ring = entity.history();
            if (ring == null || time >= age) {
                return grid.coordinate(index, axis);
            }
            int sample = (int) (time / history.ticksApart);
            int from = sample * history.ticksApart;
            int to = Math.min(age, from + history.ticksApart);
            double earlier = ring[AXES * (sample % history.samples) + axis];
            double later =
                    to == age ? grid.coordinate(index, axis) : ring[AXES * ((sample + 1) % history.samples) + axis];
            return earlier + (later - earlier) * (time - from) / (to - from);
        }
    }

    /** Visits a ring for a hand-written state. */
    static float @Nullable [] fields(Fields f, float @Nullable [] ring) {
        int length = Limits.check(
                "A history's length", f.int32("history.length", ring == null ? 0 : ring.length), 0, MAX_FLOATS);
        if (length == 0) {
            return null;
        }
        float[] visited = ring != null && ring.length == length ? ring : new float[length];
        f.floats("history", visited);
        return visited;
    }
}
