package dev.evenstep.client;

import dev.evenstep.Controls;
import dev.evenstep.GameInfo;
import dev.evenstep.InputWriter;
import dev.evenstep.Setup;
import dev.evenstep.log.Cell;
import dev.evenstep.log.Log;
import java.util.List;

/** Pulls this member's input from its controls, once for each tick, a delay ahead of the simulation. */
final class OwnInput<G> implements InputWriter {
    private final Log log;
    private final Setup setup;
    private final List<Integer> seats;
    private final Controls<? super G> controls;
    private final Cell cell;
    private final int delay;
    private int end;
    private int localSeat;

    OwnInput(GameInfo game, Setup setup, List<Integer> seats, Controls<? super G> controls, int delay) {
        this.setup = setup;
        this.seats = seats;
        this.controls = controls;
        this.delay = delay;
        log = new Log(game, setup.seats());
        cell = log.newCell();
        for (; end < delay; end++) {
            seats.forEach(seat -> log.column(seat).append(cell));
        }
    }

    Log log() {
        return log;
    }

    /** Reads the input that is due when the game is about to run tick {@code simulated}, unless it has been read. */
    void pull(G game, int simulated) {
        if (end <= simulated + delay) {
            for (localSeat = 0; localSeat < seats.size(); localSeat++) {
                cell.clear();
                controls.read(game, this);
                log.column(seat()).put(end, cell);
            }
            end++;
        }
    }

    @Override
    public Setup setup() {
        return setup;
    }

    @Override
    public int seat() {
        return seats.get(localSeat);
    }

    @Override
    public int localSeat() {
        return localSeat;
    }

    @Override
    public int tick() {
        return end;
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
