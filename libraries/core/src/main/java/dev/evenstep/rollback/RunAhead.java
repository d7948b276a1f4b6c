package dev.evenstep.rollback;

import dev.evenstep.Game;

/**
 * Run-ahead: a second game that is kept some ticks beyond a member's own simulation, on predicted input, and is shown in its place. That
 * simulation is left exactly as it would be without, so its controls, hashes and snapshots know nothing of this.
 *
 * <p>The second game rolls back only when an input changes. It gives the member's cues, and confirms a row when the first has.
 */
final class RunAhead<G extends Game> {
    private final RollbackSimulation<G> base;
    private final RollbackSimulation<G> ahead;

    /** More ticks than this in one frame are catching up, and get no cues. */
    private final int maxAudibleTicks;

    private int baseTick;

    RunAhead(RollbackSimulation<G> base, RollbackSimulation<G> ahead, int maxAudibleTicks) {
        this.base = base;
        this.ahead = ahead;
        this.maxAudibleTicks = maxAudibleTicks;
        baseTick = base.simulated();
    }

    RollbackSimulation<G> simulation() {
        return ahead;
    }

    /** Goes {@code ticks} beyond the base, but not past {@code stopTick}. While the base stands still, as in a countdown, so does this. */
    void follow(int ticks, int stopTick) {
        int goal = Math.min(base.simulated() + ticks, stopTick);
        if (base.simulated() == baseTick) {
            goal = Math.min(goal, ahead.simulated());
        }
        ahead.mute(base.simulated() - baseTick > maxAudibleTicks);
        baseTick = base.simulated();
        ahead.holdAt(base.confirmed());
        ahead.reconcile();
        ahead.moveTo(Math.max(goal, baseTick));
    }

    /** Goes back to the base's own tick. */
    void rewind() {
        follow(0, base.simulated());
    }
}
