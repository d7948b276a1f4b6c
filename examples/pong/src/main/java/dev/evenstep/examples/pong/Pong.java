package dev.evenstep.examples.pong;

import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Tick;

/** Tells Evenstep how a court steps. The weaver finds its state. */
final class Pong implements Game {
    static final GameType<Pong> TYPE =
            GameType.builder("pong", setup -> new Pong()).build();
    static final int BOUNCE = 0;
    static final int POINT = 1;
    static final int WIN = 2;

    final Court court = new Court();

    @Override
    public void step(Tick tick) {
        // Another player can send any byte, and must gain no speed by it.
        int left = Integer.signum(tick.input(0).getByte());
        int right = Integer.signum(tick.input(1).getByte());
        announce(court.advance(left, right), tick);
        if (court.isOver()) {
            tick.finish();
        }
    }

    private void announce(Court.Outcome outcome, Tick tick) {
        if (outcome != Court.Outcome.NOTHING) {
            tick.emit(outcome == Court.Outcome.BOUNCE ? BOUNCE : POINT, 0);
        }
        if (court.isOver()) {
            tick.emit(WIN, court.scores[0] == Court.GOAL ? 0 : 1, 0);
        }
    }
}
