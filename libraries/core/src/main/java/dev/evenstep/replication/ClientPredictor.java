package dev.evenstep.replication;

import dev.evenstep.Dice;
import dev.evenstep.Effect;
import dev.evenstep.Input;
import dev.evenstep.Tick;
import dev.evenstep.Viewable;
import dev.evenstep.input.InputCell;
import dev.evenstep.input.LateInputMerger;
import dev.evenstep.input.LocalInput;
import dev.evenstep.match.EffectMatcher;
import dev.evenstep.state.GameCallGuard;
import java.util.Arrays;
import java.util.List;

/** Runs a member's own input on the newest view, ahead of the authority. It is the {@link Tick} that prediction sees. */
public final class ClientPredictor implements Tick {
    private final EffectMatcher effects;
    private final LocalInput<?> input;
    private final int allSeats;
    private final InputCell neutral;
    private final Dice dice = new Dice(0);

    // For each of the member's present seats.
    private List<Integer> seats = List.of();
    private LateInputMerger[] mergers = {};
    private InputCell[] cells = {};

    private int number;

    ClientPredictor(LocalInput<?> input, int allSeats, EffectMatcher effects) {
        this.allSeats = allSeats;
        this.input = input;
        this.effects = effects;
        neutral = input.log().newCell();
        beginEpoch();
    }

    /** Follows the input's new presence epoch. {@link #reconcile} must come next. */
    void beginEpoch() {
        seats = input.presentSeats();
        mergers = new LateInputMerger[seats.size()];
        cells = new InputCell[seats.size()];
        Arrays.setAll(mergers, column -> new LateInputMerger(input.log(), column));
        Arrays.setAll(cells, column -> input.log().newCell());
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
        effects.undoFrom(0);
        predict(display, end);
        effects.retractUndone();
    }

    /** Goes on up to {@code end}. */
    public void predict(SnapshotInterpolator<?> display, int end) {
        for (; number < end && !seats.isEmpty(); number++) {
            for (int i = 0; i < seats.size(); i++) {
                mergers[i].merge(number, cells[i]);
            }
            dice.reseed(number);
            GameCallGuard.run(ClientPredictor::predictTick, this, display.viewable());
        }
    }

    private void predictTick(Viewable game) {
        game.predict(this, seats);
    }

    @Override
    public int number() {
        return number;
    }

    @Override
    public int seats() {
        return allSeats;
    }

    @Override
    public Input input(int seat) {
        int own = seats.indexOf(seat);
        return (own < 0 ? neutral : cells[own]).rewind();
    }

    @Override
    public boolean present(int seat) {
        return true;
    }

    @Override
    public Dice random() {
        return dice;
    }

    @Override
    public void emit(int kind, int seat, long value) {
        effects.onPredicted(new Effect(number, kind, seat, value), false);
    }

    @Override
    public void finish() {
        // Only the authority can end a match.
    }
}
