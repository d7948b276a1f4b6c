package dev.evenstep.weaver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.sun.management.ThreadMXBean;
import dev.evenstep.Dice;
import dev.evenstep.Effect;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Setup;
import dev.evenstep.input.InputCell;
import dev.evenstep.state.GameException;
import dev.evenstep.state.GameStepper;
import dev.evenstep.state.StateCodec;
import dev.evenstep.state.StateHash;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Supplier;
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
        stepper.step(game, tick);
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

    /** Asserts that a load takes bounded memory, and throws nothing but a {@link GameException}. Only a cycle among keys may cause an error. */
    static boolean acceptsUntrusted(Supplier<SampleRun> fresh, byte[] snapshot) {
        var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long limit = 1_000_000 + 200L * snapshot.length;
        // The first try may also have to load classes.
        for (int tries = 0; tries < 2; tries++) {
            SampleRun run = fresh.get();
            long before = threads.getCurrentThreadAllocatedBytes();
            GameException thrown = catchThrowableOfType(GameException.class, () -> run.load(snapshot));
            if (threads.getCurrentThreadAllocatedBytes() - before < limit) {
                if (thrown != null) {
                    assertThat(thrown.getCause())
                            .isInstanceOfAny(
                                    RuntimeException.class, StackOverflowError.class, NoSuchMethodException.class);
                }
                return thrown == null;
            }
        }
        throw new AssertionError("A load has allocated over " + limit + " bytes.");
    }

    SampleRun load(byte[] snapshot) {
        new StateCodec().load(game, ByteBuffer.wrap(snapshot));
        return this;
    }
}
