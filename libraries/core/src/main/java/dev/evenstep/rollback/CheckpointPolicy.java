package dev.evenstep.rollback;

import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Intermittent;
import dev.evenstep.Late;
import dev.evenstep.Rules;
import dev.evenstep.state.CheckpointRing;

/** Decides before which ticks the game is saved. Saving is most of a rollback's cost, so it is left out where none is likely. */
final class CheckpointPolicy {
    /** After this long without a misprediction, input that is only a little overdue is taken to be as predicted. */
    private static final int CALM_SECONDS = 3;

    private final Rules rules;
    private final int tickRate;
    private final int interval;

    /** The most ticks that are predicted. */
    private final int window;

    /** The game cannot be saved just when a prediction needs that, so there is always a recent checkpoint. */
    private final boolean periodic;

    private int mispredictedAt;

    CheckpointPolicy(GameType<?> type, Game game, Rules rules, int runAheadTicks) {
        window = rules.window() + runAheadTicks;
        this.rules = rules;
        tickRate = type.info().tickRate();
        interval = type.checkpointInterval();
        periodic = interval > 1 || game instanceof Intermittent;
    }

    boolean isPeriodic() {
        return periodic;
    }

    /** Enough for the window, and for the two that {@link CheckpointRing} keeps beside. */
    int slots() {
        return (window + interval - 1) / interval + 3;
    }

    void onMisprediction(int tick) {
        mispredictedAt = tick;
    }

    /** For a periodic game, given the tick of the {@code newest} checkpoint. */
    boolean isPeriodOver(int tick, int newest) {
        return newest == CheckpointRing.NONE || tick - newest >= interval;
    }

    /** For any other: whether a tick is likely to be rolled back, when input is known up to {@code known}. */
    boolean isLikelyToChange(int tick, int known) {
        int trusted = tick - mispredictedAt > CALM_SECONDS * tickRate ? rules.window() / 2 : 0;
        return tick - known >= trusted || (trusted == 0 && rules.late() == Late.FILL);
    }
}
