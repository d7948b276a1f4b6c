package dev.evenstep.replication;

import dev.evenstep.Controls;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.InputWriter;
import dev.evenstep.Setup;
import dev.evenstep.input.InputCell;
import dev.evenstep.input.InputLog;
import dev.evenstep.state.GameCallGuard;

/** Plays the seats that the rules give to the authority, with the game's bot. */
final class AuthorityBots<G extends Game> implements InputWriter {
    private final Setup setup;
    private final Controls<G> controls;
    private final InputLog log;
    private final InputCell cell;
    private int seat;

    AuthorityBots(GameType<G> type, Setup setup, InputLog log) {
        this.setup = setup;
        this.log = log;
        controls = setup.rules().views().bots() == 0 ? (game, input) -> {} : GameCallGuard.get(type::bot);
        cell = log.newCell();
    }

    /** Adds each bot's next cell to the log. */
    void play(G game) {
        for (seat = setup.rules().memberSeats(); seat < setup.seats(); seat++) {
            cell.clear();
            controls.read(game, this);
            log.column(seat).append(cell);
        }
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
        return seat - setup.rules().memberSeats();
    }

    @Override
    public int tick() {
        return log.column(seat).end();
    }

    @Override
    public int delay() {
        return 0;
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
