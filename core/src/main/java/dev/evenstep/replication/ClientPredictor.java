package dev.evenstep.replication;

import dev.evenstep.Dice;
import dev.evenstep.Effect;
import dev.evenstep.Input;
import dev.evenstep.Tick;
import dev.evenstep.Viewable;
import dev.evenstep.input.InputCell;
import dev.evenstep.input.InputLog;
import dev.evenstep.input.LateInputMerger;
import dev.evenstep.state.GameCallGuard;
import java.util.Arrays;
import java.util.List;

/** Runs a member's own input on the newest view, ahead of the authority. It is the {@link Tick} that prediction sees. */
public final class ClientPredictor implements Tick {
    private final PredictedEffectMatcher cues;
    private final InputLog inputs;
    private final int seatCount;
    private final LateInputMerger[] intakes;
    private final InputCell[] cells;
    private final InputCell neutral;
    private final Dice dice = new Dice(0);
    private List<Integer> seats = List.of();
    private int number;

    /** {@code inputs} has a column for each of the member's seats, in their order. */
    public ClientPredictor(InputLog inputs, int seatCount, PredictedEffectMatcher cues) {
        this.inputs = inputs;
        this.seatCount = seatCount;
        this.cues = cues;
        intakes = new LateInputMerger[inputs.seats()];
        cells = new InputCell[inputs.seats()];
        Arrays.setAll(intakes, column -> new LateInputMerger(inputs, column));
        Arrays.setAll(cells, column -> inputs.newCell());
        neutral = inputs.newCell();
    }

    /**
     * Starts again from the view of {@code tick}, and predicts up to {@code end}.
     *
     * @param taken for each of {@code seats}, the first tick of its input that the view does not include
     */
    public void rebase(SnapshotInterpolator<?> display, int tick, List<Integer> seats, int[] taken, int end) {
        this.seats = seats;
        number = tick;
        for (int i = 0; i < seats.size(); i++) {
            if (!intakes[i].seek(taken[i])) {
                intakes[i].seek(inputs.column(i).end());
            }
        }
        display.rebase(seats);
        cues.doubt();
        predict(display, end);
        cues.retractDoubted();
    }

    /** Goes on up to {@code end}. */
    public void predict(SnapshotInterpolator<?> display, int end) {
        for (; number < end && !seats.isEmpty(); number++) {
            for (int i = 0; i < seats.size(); i++) {
                intakes[i].gather(number, cells[i]);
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
        return seatCount;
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
        cues.predicted(new Effect(number, kind, seat, value));
    }

    @Override
    public void finish() {
        // Only the authority can end a match.
    }
}
