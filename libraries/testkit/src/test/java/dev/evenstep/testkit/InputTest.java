package dev.evenstep.testkit;

import static dev.evenstep.testkit.Checks.finishesInSync;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Controls;
import dev.evenstep.GameType;
import dev.evenstep.InputFormat;
import dev.evenstep.Late;
import dev.evenstep.Mode;
import dev.evenstep.Stats;
import java.util.ArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.data.Percentage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Held and action input under WAIT and FILL. The simulator itself checks every cell against what was pressed. */
class InputTest {
    static Stream<Arguments> everyKind() {
        return Stream.of(Toy.HELD, Toy.ACTIONS)
                .flatMap(type -> Stream.of(Mode.LOCKSTEP, Mode.ROLLBACK)
                        .flatMap(mode -> Stream.of(Late.values())
                                .flatMap(late -> Stream.of(Profile.AWFUL, Profile.BURSTY)
                                        .map(link -> Arguments.of(type, mode, late, link)))));
    }

    @ParameterizedTest
    @MethodSource("everyKind")
    void staysInSyncOnABadLink(GameType<Toy> type, Mode mode, Late late, Profile link) {
        var match = Simulation.of(type)
                .players(3)
                .link(link)
                .noise(0.05)
                .rules(r -> r.withMode(mode).withLate(late).withTickLimit(1500))
                .start();
        match.runUntilTick(500);
        match.player(2).outage(ofMillis(700), Direction.BOTH);
        match.runUntilTick(1000);
        match.player(2).outage(ofSeconds(1), Direction.UP);
        finishesInSync(match);

        Stats guest = match.player(2).stats();
        assertThat(guest.stalledTicks()).isPositive();
        assertThat(guest.restores() > 0).isEqualTo(mode == Mode.ROLLBACK);
        assertThat(guest.lateInputs() > 0).isEqualTo(late == Late.FILL);
    }

    @Test
    void underFillASlowSeatHoldsNobodyUpAndLosesNoAction() {
        var pressed = new AtomicInteger();
        Controls<Toy> presses = (game, input) -> {
            if (input.tick() < 900 && input.tick() % 3 == 0) {
                input.putByte(pressed.incrementAndGet());
            }
        };
        var match = Simulation.of(Toy.ACTIONS)
                .players(3)
                .link(Profile.rtt(40))
                .rules(r -> r.withTickLimit(1200))
                .player(2, m -> m.controls(presses))
                .start();
        match.runUntilTick(300);
        match.player(2).outage(ofMillis(1500), Direction.UP);
        finishesInSync(match);

        assertThat(match.player(0).stats().stalledTicks()).isZero();
        assertThat(match.player(1).stats().stalledTicks()).isZero();
        assertThat(match.player(2).stats().lateInputs()).isBetween(25L, 40L);
        assertThat(match.player(0).game().actions[2]).isEqualTo(pressed.get());
    }

    @Test
    void inputIsPulledOnceForEachTickEvenThroughAStall() {
        var ticks = new ArrayList<Integer>();
        var match = Simulation.of(Toy.HELD)
                .link(Profile.FAR)
                .delay(2)
                .rules(r -> r.withTickLimit(400))
                .player(0, m -> m.controls((game, input) -> ticks.add(input.tick())))
                .start();
        match.runUntilTick(100);
        match.player(1).freeze(ofSeconds(1));
        finishesInSync(match);

        assertThat(match.player(0).stats().stalledTicks()).isGreaterThan(30);
        assertThat(ticks).isEqualTo(IntStream.range(2, 402).boxed().toList());
    }

    @Test
    void theLargestRowsSpreadOverDatagrams() {
        var format = InputFormat.held(InputFormat.MAX_BYTES);
        var type = Toy.builder(format, (toy, tick) -> {})
                .bot((setup, seat) -> Toy.bot(format, seat, 1))
                .build();
        var match = Simulation.of(type)
                .players(16)
                .link(Profile.WIFI)
                .everyPlayer(m -> m.options().seats(8))
                .rules(r -> r.withLate(Late.WAIT).withWindow(20).withTickLimit(1200))
                .start();
        finishesInSync(match);

        assertThat(match.player(1).stats().traffic().receivedBytes()).isGreaterThan(1200L * 16 * 64);
        assertThat(match.player(1).stats().stalledTicks()).isLessThan(60);
    }

    @ParameterizedTest
    @CsvSource({"10, 60", "60, 144", "60, 30", "480, 60", "480, 1000"})
    void anyTickRateRunsOnTimeAtAnyFrameRateWithoutMorePackets(int tickRate, int frames) {
        var type = Toy.builder(InputFormat.held(2), (toy, tick) -> {})
                .tickRate(tickRate)
                .build();
        var match = Simulation.of(type)
                .link(Profile.BROADBAND)
                .everyPlayer(m -> m.framesPerSecond(frames))
                .start();
        match.runUntilTick(1);
        match.runFor(ofSeconds(30));

        assertThat(match.players()).allSatisfy(player -> {
            assertThat(player.tick() / 30.0).isCloseTo(tickRate, Percentage.withPercentage(1));
            assertThat(player.stats().stalledTicks()).isZero();
            assertThat(player.stats().traffic().sentPackets() / 30.0).isLessThan(65);
        });
    }
}
