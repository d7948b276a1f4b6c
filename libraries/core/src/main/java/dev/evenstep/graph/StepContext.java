package dev.evenstep.graph;

import dev.evenstep.Dice;

/**
 * Whether a thread is running a woven game's factory or step, and if so the numbers that stand in for chance there. They depend only on the
 * match's seed, the tick, and how many that tick has drawn, so they need no saving.
 */
public final class StepContext {
    private static final long NOT_IN_A_GAME = -1;

    /** For each thread, a counter that starts from the tick's own seed. */
    private static final ThreadLocal<long[]> COUNTER = new ThreadLocal<>() {
        @Override
        protected long[] initialValue() {
            return new long[] {NOT_IN_A_GAME};
        }
    };

    /** Set before the first woven game exists. */
    private static boolean inUse;

    private StepContext() {}

    /** Until a woven game exists, a step need not {@link #enter}. */
    public static boolean isInUse() {
        return inUse;
    }

    /** Returns what to give to {@link #leave}. */
    public static long enter(long seed) {
        long[] counter = COUNTER.get();
        long outer = counter[0];
        counter[0] = seed;
        return outer;
    }

    /** For static initializers, which belong to no game even if a factory or a step sets them off. */
    public static long enterNoGame() {
        inUse = true;
        return enter(NOT_IN_A_GAME);
    }

    public static void leave(long outer) {
        COUNTER.get()[0] = outer;
    }

    public static boolean isInGame() {
        return COUNTER.get()[0] != NOT_IN_A_GAME;
    }

    /** Only while it {@link #isInGame}. */
    public static long nextLong() {
        return Dice.mix(++COUNTER.get()[0]);
    }
}
