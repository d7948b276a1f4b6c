package dev.evenstep.testkit;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Bytes;
import dev.evenstep.Controls;
import dev.evenstep.Dice;
import dev.evenstep.Lobby;
import dev.evenstep.Mode;
import dev.evenstep.Stats;
import dev.evenstep.games.counter.Counter;
import dev.evenstep.time.Nanos;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What sticks, idle players, slow frames and many seats cost. */
class TrafficTest {
    private static final Controls<Orders> ANALOG = (game, input) -> {
        while (input.remaining() > 0) {
            input.putByte(input.tick() + input.remaining());
        }
    };

    /** Finds, for each direction of each link, the most packets that it has carried in any second. */
    private static final class PacketRateMeter implements Conditions {
        private final Conditions link;
        final Map<Channel, Integer> peaks = new HashMap<>();

        PacketRateMeter(Conditions link) {
            this.link = link;
        }

        @Override
        public Channel open(Dice dice) {
            Channel channel = link.open(dice);
            var lastSecond = new ArrayDeque<Long>();
            return now -> {
                lastSecond.add(now);
                while (lastSecond.element() <= now - Nanos.SECOND) {
                    lastSecond.remove();
                }
                peaks.merge(channel, lastSecond.size(), Math::max);
                return channel.delayNanos(now);
            };
        }
    }

    static Stream<Arguments> sticks() {
        return Stream.of(Mode.values())
                .flatMap(mode -> Stream.of(
                        Arguments.of(mode, 10, 240, "lan"),
                        Arguments.of(mode, 60, 144, "wifi"),
                        Arguments.of(mode, 480, 240, "broadband"),
                        Arguments.of(mode, 120, 15, "far")));
    }

    @ParameterizedTest
    @MethodSource("sticks")
    void whateverTheInputAGuestGetsAtMost75PacketsInAnySecond(Mode mode, int tickRate, int frames, String link) {
        var meter = new PacketRateMeter(Profile.named(link));
        var match = Orders.plan(mode, tickRate, frames)
                .players(6)
                .link(meter)
                .everyPlayer(m -> m.controls(ANALOG))
                .start();
        match.runUntilTick(2 * tickRate);
        meter.peaks.clear();
        List<Stats.Traffic> before =
                match.players().stream().map(player -> player.stats().traffic()).toList();
        match.runFor(ofSeconds(5));

        // An elected authority sends its views beside its input.
        long busySenders = IntStream.range(0, 6)
                .filter(i ->
                        match.player(i).stats().traffic().since(before.get(i)).sentPackets() > 5 * 75)
                .count();
        assertThat(busySenders).isLessThanOrEqualTo(mode == Mode.ELECTED ? 1 : 0);
        assertThat(meter.peaks.values())
                .hasSizeGreaterThanOrEqualTo(12)
                .filteredOn(peak -> peak > 75)
                .hasSize((int) busySenders);
    }

    @ParameterizedTest
    @MethodSource("dev.evenstep.testkit.Orders#modesAndRates")
    void anIdleTurnBasedDuelCostsUnder300WireBytesASecondEachWayAndStillAnswersAMove(
            Mode mode, int tickRate, int frames) {
        Plan<Orders> plan = Orders.plan(mode, tickRate, frames);
        // What the host sends is then all that the guest gets.
        plan.hosted = true;
        var match = plan.start();
        match.player(1).net().command(Bytes.of((byte) 1));
        match.runFor(ofSeconds(10));
        List<Stats.Traffic> before =
                match.players().stream().map(player -> player.stats().traffic()).toList();
        match.runFor(ofSeconds(30));

        for (int i = 0; i < 2; i++) {
            assertThat(match.player(i).stats().traffic().since(before.get(i)).sentWireBytes() / 30)
                    .isBetween(1L, 299L);
        }
        match.player(1).net().command(Bytes.of((byte) 2));
        match.runFor(ofMillis(1200));
        assertThat(match.player(0).game().commands[1]).isEqualTo(2);
        assertThat(match.players())
                .allMatch(each ->
                        each.net().lobby().orElseThrow().members().stream().allMatch(Lobby.Member::online));
    }

    @Tag("system")
    @Tag("clockless")
    @ParameterizedTest
    @EnumSource(names = {"LOCKSTEP", "ROLLBACK"})
    void sixtyFourSeatsPlayOnWifiWithUnderAThousandthOfTheirTicksStalled(Mode mode) {
        var match = Simulation.of(Counter.TYPE)
                .players(64)
                .onServer()
                .link(Profile.WIFI)
                .rules(r -> r.withMode(mode).withTickLimit(1800))
                .start();
        Checks.finishesInSync(match);

        assertThat(match.players().stream()
                        .mapToLong(player -> player.stats().stalledTicks())
                        .sum())
                .isLessThan(64 * 1800 / 1000);
    }

    @ParameterizedTest
    @CsvSource({"AUTHORITATIVE, 60000", "AUTHORITATIVE, 150000", "ELECTED, 100000"})
    void aLargeBudgetIsUsedThoughEachPartIsSmall(Mode mode, int budget) {
        var match = Simulation.of(Walkers.type(200, (game, tick) -> {}))
                .players(40)
                .link(Profile.LAN)
                .rules(r -> r.withMode(mode).withBots(38).withBudget(budget))
                .start();
        match.runUntilTick(60);
        Stats.Traffic before = match.player(0).stats().traffic();
        match.runFor(ofSeconds(4));

        assertThat(match.player(0).stats().traffic().since(before).sentWireBytes() / 4)
                .isBetween(budget * 8L / 10, budget * 21L / 20);
    }

    static Stream<Arguments> slowFrames() {
        return Stream.of(Mode.values())
                .flatMap(mode -> Stream.of(
                        Arguments.of(mode, 10, 15),
                        Arguments.of(mode, 60, 15),
                        Arguments.of(mode, 120, 24),
                        Arguments.of(mode, 480, 30)));
    }

    @ParameterizedTest
    @MethodSource("slowFrames")
    void aPlayerWithSlowFramesIsNotLateAndHoldsNobodyUp(Mode mode, int tickRate, int frames) {
        var match = Orders.plan(mode, tickRate, 60)
                .link(Profile.rtt(60))
                .everyPlayer(m -> m.controls((game, input) -> input.putByte(1)))
                .player(1, m -> m.framesPerSecond(frames))
                .start();
        match.runFor(ofSeconds(8));
        long late = match.player(1).stats().lateInputs();
        long stalled = match.player(0).stats().stalledTicks();
        match.runFor(ofSeconds(10));

        assertThat(match.player(1).stats().lateInputs() - late).isLessThanOrEqualTo(10L * tickRate / 50);
        assertThat(match.player(0).stats().stalledTicks() - stalled).isLessThanOrEqualTo(10L * tickRate / 50);
    }
}
