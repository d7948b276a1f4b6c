package dev.evenstep.rollback;

import dev.evenstep.Stats;

/** Counts a simulation's rollbacks. */
public final class RollbackStats {
    private final int[] recentTicks;
    private final int[] recentDepths;
    private long count;
    private long resimulated;
    private int deepest;

    RollbackStats(int tickRate) {
        recentTicks = new int[tickRate];
        recentDepths = new int[tickRate];
    }

    void add(int tick, int depth) {
        count++;
        resimulated += depth;
        deepest = Math.max(deepest, depth);
        int slot = tick % recentTicks.length;
        recentDepths[slot] = recentTicks[slot] == tick ? Math.max(recentDepths[slot], depth) : depth;
        recentTicks[slot] = tick;
    }

    /** The same figures, with those of the rollbacks up to {@code tick}. */
    Stats addTo(Stats s, int tick) {
        int recent = deepestRecent(tick);
        return new Stats(
                s.path(),
                s.rttMillis(),
                s.loss(),
                s.delay(),
                s.stalledTicks(),
                resimulated,
                deepest,
                recent,
                count,
                s.lateInputs(),
                s.traffic());
    }

    /** The deepest in the second before {@code tick}. */
    private int deepestRecent(int tick) {
        int depth = 0;
        for (int slot = 0; slot < recentTicks.length; slot++) {
            if (tick - recentTicks[slot] < recentTicks.length) {
                depth = Math.max(depth, recentDepths[slot]);
            }
        }
        return depth;
    }
}
