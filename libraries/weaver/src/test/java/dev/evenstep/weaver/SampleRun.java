package dev.evenstep.weaver;

import dev.evenstep.Dice;
import dev.evenstep.Effect;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Setup;
import dev.evenstep.input.InputCell;
import dev.evenstep.state.GameStepper;
import dev.evenstep.state.StateCodec;
import dev.evenstep.state.StateHash;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.IntStream;

/** One copy of a game, stepped on input that a number decides. */
final class SampleRun {
    final Game game;
    private final GameStepper stepper;

    SampleRun(GameType<?> type, long seed) {
        Setup setup = Setup.of(type.rules(), seed);
        game = type.create(setup);
        stepper = new GameStepper(type.info(), setup);
    }

    /** Returns the tick's effects. */
    List<Effect> step(int tick, long input) {
        for (int seat = 0; seat < stepper.seats(); seat++) {
            InputCell cell = stepper.cell(seat);
            cell.clear();
            cell.put((byte) Dice.mix(input + seat));
        }
        stepper.run(tick, Game::step, game);
        return List.copyOf(stepper.effects());
    }

    SampleRun play(int ticks) {
        IntStream.range(0, ticks).forEach(tick -> step(tick, tick / 10));
        return this;
    }

    long hash() {
        return new StateHash().of(game);
    }

    byte[] snapshot() {
        return new StateCodec().save(game).toArray();
    }

    SampleRun load(byte[] snapshot) {
        new StateCodec().load(game, ByteBuffer.wrap(snapshot));
        return this;
    }
}
