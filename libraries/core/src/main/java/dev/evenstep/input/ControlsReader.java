package dev.evenstep.input;

import dev.evenstep.Bytes;
import dev.evenstep.Controls;
import dev.evenstep.GameInfo;
import dev.evenstep.InputWriter;
import dev.evenstep.Setup;
import java.util.function.ObjIntConsumer;

/** Calls a seat's {@link Controls} for one tick. It is the {@link InputWriter} that they see. */
public final class ControlsReader<G> implements InputWriter {
    private final Controls<? super G> controls;
    private final Setup setup;
    private final InputCell cell;
    private final ObjIntConsumer<Bytes> commands;
    private boolean hasWritten;
    private int seat;
    private int localSeat;
    private int tick;
    private int delay;

    /** {@code commands} takes each command that the controls give, with its seat. */
    public ControlsReader(Controls<? super G> controls, GameInfo game, Setup setup, ObjIntConsumer<Bytes> commands) {
        this.commands = commands;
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
        hasWritten = true;
        cell.put((byte) value);
    }

    @Override
    public void command(Bytes command) {
        commands.accept(command, seat);
    }

    /** Whether the controls have ever written a byte, even a zero. */
    boolean hasWritten() {
        return hasWritten;
    }
}
