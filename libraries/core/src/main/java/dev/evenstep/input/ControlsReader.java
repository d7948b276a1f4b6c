package dev.evenstep.input;

import dev.evenstep.Controls;
import dev.evenstep.GameInfo;
import dev.evenstep.InputWriter;
import dev.evenstep.Setup;

/** Calls a seat's {@link Controls} for one tick. It is the {@link InputWriter} that they see. */
public final class ControlsReader<G> implements InputWriter {
    private final Controls<? super G> controls;
    private final Setup setup;
    private final InputCell cell;
    private int seat;
    private int localSeat;
    private int tick;
    private int delay;

    public ControlsReader(Controls<? super G> controls, GameInfo game, Setup setup) {
        this.controls = controls;
        this.setup = setup;
        cell = new InputCell(game.input());
    }

    /** Returns what the controls wrote, in a cell that is valid until the next call. */
    public InputCell read(G game, int seat, int localSeat, int tick, int delay) {
        this.seat = seat;
        this.localSeat = localSeat;
        this.tick = tick;
        this.delay = delay;
        cell.clear();
        controls.read(game, this);
        return cell;
    }

    @Override
    public Setup setup() {
        return setup;
    }

    @Override
    public int seat() {
        return seat;
    }

    @Override
    public int localSeat() {
        return localSeat;
    }

    @Override
    public int tick() {
        return tick;
    }

    @Override
    public int delay() {
        return delay;
    }

    @Override
    public int remaining() {
        return cell.room();
    }

    @Override
    public void putByte(int value) {
        cell.put((byte) value);
    }
}
