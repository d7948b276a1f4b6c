package dev.evenstep.replication;

import dev.evenstep.Tick;
import dev.evenstep.Viewable;
import dev.evenstep.entity.EntityPrediction;
import dev.evenstep.input.LateInputMerger;
import dev.evenstep.input.LocalInput;
import dev.evenstep.match.EffectMatcher;
import dev.evenstep.smoothing.SceneChange;
import dev.evenstep.state.GameStepper;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;

/** Runs a member's own input on the newest view, ahead of the authority. The other seats' input is neutral. */
public final class ClientPredictor {
    private final EffectMatcher effects;
    private final LocalInput<?> input;
    private final GameStepper stepper;
    private final BiConsumer<Viewable, Tick> predictTick;

    // For each of the member's present seats.
    private List<Integer> seats = List.of();
    private LateInputMerger[] mergers = {};

    private int number;

    ClientPredictor(LocalInput<?> input, GameStepper stepper, EffectMatcher effects) {
        this.stepper = stepper;
        this.input = input;
        this.effects = effects;
        predictTick = (game, tick) -> game.predict(tick, seats);
        beginEpoch();
    }

    /** Follows the input's new presence epoch. {@link #reconcile} must come next. */
    void beginEpoch() {
        seats.forEach(seat -> stepper.cell(seat).clear());
        seats = input.presentSeats();
        mergers = new LateInputMerger[seats.size()];

        Arrays.setAll(mergers, column -> new LateInputMerger(input.log(), column));
    }

    /**
     * Starts again from the view of {@code tick}, and predicts up to {@code end}.
     *
     * @param firstExcludedTicks for each seat, the first tick of its input that the view does not include
     */
    void reconcile(SnapshotInterpolator<?> display, int tick, int[] firstExcludedTicks, int end) {
        number = tick;
        for (int i = 0; i < mergers.length; i++) {
            if (!mergers[i].seek(firstExcludedTicks[i])) {
                mergers[i].seek(input.tick());
            }
        }
        display.rebase(seats);
        if (!seats.isEmpty()) {
            display.report(SceneChange.REBASED, tick);
        }
        effects.undoFrom(0);
        predict(display, end);
        display.withPrediction(EntityPrediction::endReconciliation);
        effects.retractUndone();
        display.report(SceneChange.RESIMULATED, number);
    }

    /** Goes on up to {@code end}. */
    public void predict(SnapshotInterpolator<?> display, int end) {
        for (; number < end && !seats.isEmpty(); number++) {
            for (int i = 0; i < seats.size(); i++) {
                mergers[i].merge(number, stepper.cell(seats.get(i)));
            }
            // Only the authority can end a match, so a finish is ignored.
            display.withPrediction(EntityPrediction::beginTick);
            stepper.run(number, predictTick, display.viewable());
            display.withPrediction(prediction -> prediction.endTick(number));
            display.report(SceneChange.TICK, number + 1);
            for (int i = 0; i < stepper.effects().size(); i++) {
                effects.onPredicted(stepper.effects().get(i), false);
            }
        }
    }

    /** The next tick to predict. */
    int number() {
        return number;
    }
}
