package dev.evenstep.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Dice;
import dev.evenstep.Ending;
import dev.evenstep.Events;
import dev.evenstep.Fields;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.InputFormat;
import dev.evenstep.Intermittent;
import dev.evenstep.Memory;
import dev.evenstep.Mode;
import dev.evenstep.Tick;
import dev.evenstep.replay.playback.SeekableReplay;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Paged memory, sparse checkpoints, and games that decline to be saved. The simulator holds each to an offline run. */
class LargeStatesTest {
    /** Writes its input all over its memory. */
    private static class Paged implements Game {
        final Memory ram;
        long sum;

        Paged(int bytes) {
            ram = new Memory(bytes);
        }

        @Override
        public void step(Tick tick) {
            for (int seat = 0; seat < tick.seats(); seat++) {
                sum = Dice.mix(sum + tick.input(seat).getShort() + ram.getLong(place()));
                ram.putLong(place(), sum);
            }
        }

        int place() {
            return Math.floorMod(sum, ram.size() - Long.BYTES);
        }

        @Override
        public void fields(Fields f) {
            sum = f.int64("sum", sum);
            f.memory("ram", ram);
        }
    }

    /** Gathers its input over several ticks in a field that it does not show, and can be saved only in between. */
    private static final class Batching extends Paged implements Intermittent {
        private final int longest;
        private long batch;
        private int left;

        Batching(int longest) {
            super(50_000);
            this.longest = longest;
        }

        @Override
        public void step(Tick tick) {
            batch = left == 0 ? 0 : batch;
            left = left == 0 ? 1 + Math.floorMod(sum, longest) : left;
            batch = 31 * batch + tick.input(0).getShort() + tick.input(1).getShort();
            if (--left == 0) {
                sum += batch;
                super.step(tick);
            }
        }

        @Override
        public boolean canBeSaved() {
            return left == 0;
        }

        @Override
        public void fields(Fields f) {
            super.fields(f);
            left = f.int32("left", left);
        }
    }

    private static GameType.Builder<Paged> type(Supplier<Paged> factory) {
        return GameType.<Paged>builder("paged", setup -> factory.get())
                .input(InputFormat.held(2))
                .seats(2, 4)
                .bot((setup, seat) -> (game, input) -> input.putShort((int) Dice.mix(input.tick() / 7 + 1000L * seat)));
    }

    static Stream<Arguments> games() {
        return Stream.of(Mode.ROLLBACK, Mode.LOCKSTEP)
                .flatMap(mode -> Stream.of(
                        Arguments.of(
                                "paged", mode, type(() -> new Paged(50_000)).build()),
                        Arguments.of(
                                "sparse",
                                mode,
                                type(() -> new Paged(50_000))
                                        .checkpointEvery(20)
                                        .build()),
                        Arguments.of(
                                "declining", mode, type(() -> new Batching(40)).build()),
                        Arguments.of(
                                "both",
                                mode,
                                type(() -> new Batching(12)).checkpointEvery(30).build())));
    }

    @ParameterizedTest(name = "{0} in {1}")
    @MethodSource("games")
    void itRollsBackIsJoinedLateAndIsReplayed(String name, Mode mode, GameType<Paged> type) throws IOException {
        var file = new ByteArrayOutputStream();
        var match = Simulation.of(type)
                .players(4)
                .freeSeats(1)
                .link(Profile.FAR)
                .rules(r -> r.withMode(mode).withTickLimit(1500))
                .start();
        match.runUntilTick(400);
        Player<Paged> late = match.join(m -> m.options().record(() -> file));
        match.runUntil(late::isPlaying);
        Checks.finishesInSync(match);

        assertThat(match.player(1).stats().restores() > 50).isEqualTo(mode == Mode.ROLLBACK);
        SeekableReplay<Paged> replay = Checks.played(type, file, Events.NONE);
        assertThat(replay.replay().start()).isGreaterThanOrEqualTo(400);
        replay.seek(1111);
        replay.playTo(1500);
        assertThat(replay.stateHash()).isEqualTo(late.ending().hash());
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8})
    void oneThatIsAllThreeOutlivesTheSwarmsFaults(int seed) {
        assertThat(Swarm.run(type(() -> new Batching(12)).checkpointEvery(10).build(), seed)
                        .faults())
                .isNotEmpty();
    }

    @Test
    void sparseCheckpointsTradeSavesForResimulation() {
        long[] resimulated = IntStream.of(1, 20)
                .mapToLong(interval -> {
                    var match = Simulation.of(type(() -> new Paged(50_000))
                                    .checkpointEvery(interval)
                                    .build())
                            .link(Profile.FAR)
                            .rules(r -> r.withTickLimit(600))
                            .start();
                    Checks.finishesInSync(match);
                    return match.player(1).stats().resimulatedTicks();
                })
                .toArray();

        assertThat(resimulated[1]).isGreaterThan(2 * resimulated[0]);
    }

    @Test
    void aGameThatDeclinesForOverASecondFailsAndIsToldWhy() {
        var match = Simulation.of(type(() -> new Batching(10_000)).build()).start();
        match.runToEnd();

        assertThat(match.player(0).ending().message()).contains("could not be saved for a second");
    }

    @Test
    void anElectedOneIsHandedOver() {
        var type = type(() -> new Batching(12)).modes(Mode.ELECTED).build();
        var match = Simulation.of(type)
                .onServer()
                .players(3)
                .rules(r -> r.withBudget(200_000).withTickLimit(600))
                .start();
        match.runUntilTick(200);
        match.player(0).crash();
        match.runToEnd();

        assertThat(match.player(2).ending().reason()).isEqualTo(Ending.Reason.TICK_LIMIT);
        assertThat(match.player(2).game().ram.hash())
                .isEqualTo(match.player(1).game().ram.hash());
    }
}
