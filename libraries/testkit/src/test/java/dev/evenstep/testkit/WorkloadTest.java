package dev.evenstep.testkit;

import static dev.evenstep.testkit.Checks.finishesInSync;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.evenstep.Effect;
import dev.evenstep.Stats;
import dev.evenstep.games.blocks.Blocks;
import dev.evenstep.games.blocks.Garbage;
import dev.evenstep.games.counter.Counter;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The bundled games on the benchmark's links and on recorded ones. Virtual time makes these figures exact. */
class WorkloadTest {
    private static final int TICKS = 36_000;

    private static Plan<Counter> workload(Conditions link, int seed) {
        return Simulation.of(Counter.TYPE)
                .link(link)
                .delay(2)
                .seed(seed)
                .rules(r -> r.withTickLimit(TICKS))
                .player(1, m -> m.clockRate(1.001));
    }

    /** Each player's mean of a figure over seeds 1 to 5, divided by the ticks. */
    private static double[] perTick(List<Simulation<Counter>> runs, ToDoubleFunction<Stats> figure) {
        return IntStream.range(0, 2)
                .mapToDouble(player -> runs.stream()
                                .mapToDouble(run ->
                                        figure.applyAsDouble(run.player(player).stats()))
                                .average()
                                .orElseThrow()
                        / TICKS)
                .toArray();
    }

    private static List<Simulation<Counter>> runs(Profile link) {
        List<Simulation<Counter>> runs = IntStream.rangeClosed(1, 5)
                .mapToObj(seed -> workload(link, seed).start())
                .toList();
        runs.forEach(Checks::finishesInSync);
        return runs;
    }

    @Test
    @Tag("system")
    @Tag("clockless")
    void aGoodLinkTakesAtMost2500WireBytesASecondAndHardlyAnyResimulation() {
        for (Profile link : List.of(Profile.LAN, Profile.BROADBAND)) {
            meetsTargets(link, 2500, 0.01);
        }
    }

    @ParameterizedTest
    @CsvSource({"wifi, 7794, 0.085", "far, 9074, 0.383", "awful, 7716, 0.241"})
    void aBadLinkTakesHalfTheBetterPeersBytesForAsLittleResimulation(
            String link, double peersBytes, double peersResimulation) {
        meetsTargets(Profile.named(link), peersBytes / 2, 1.05 * peersResimulation);
    }

    private static void meetsTargets(Profile link, double maxBytes, double maxResimulation) {
        List<Simulation<Counter>> runs = runs(link);
        double[] resimulation = perTick(runs, Stats::resimulatedTicks);

        assertThat(Arrays.stream(perTick(runs, stats -> 60.0 * stats.traffic().sentWireBytes())))
                .allMatch(rate -> rate > 500 && rate <= maxBytes);
        assertThat(Arrays.stream(resimulation)).allMatch(share -> share <= maxResimulation);
        assertThat(resimulation[0]).isCloseTo(resimulation[1], within(0.02));
        assertThat(Arrays.stream(perTick(runs, Stats::stalledTicks))).allMatch(share -> share < 0.0005);
    }

    @ParameterizedTest
    @ValueSource(strings = {"starlink.csv", "5g-urban.csv"})
    void realKeysOverARealLinkStayInSync(String link) throws IOException {
        Keys keys = Keys.read(Checks.data("keys.tsv"));
        var match = workload(Trace.read(Checks.data(link)), 1)
                .everyPlayer(m -> m.controls(keys))
                .delay(link.startsWith("5g") ? 0 : 2)
                .start();
        finishesInSync(match);

        assertThat(match.player(0).stats().restores() + match.player(1).stats().restores())
                .isGreaterThan(100);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void garbageRewindNeitherLosesNorDoublesARow(int seed) {
        var heard = new RecordedEvents();
        var match = Simulation.of(Blocks.TYPE)
                .link(Profile.of(110, 20, 0.03))
                .delay(0)
                .seed(seed)
                .rules(r -> r.withTickLimit(4000))
                .player(0, m -> m.options().events(heard))
                .start();
        match.runUntil(() -> {
            for (Player<Blocks> player : match.players()) {
                for (int seat = 0; seat < 2; seat++) {
                    Garbage to = player.game().board(1 - seat).garbage();
                    assertThat(player.game().board(seat).garbage().sent())
                            .isEqualTo(to.landed() + to.cancelled() + to.pending() + to.inFlight());
                }
            }
            return match.players().stream().noneMatch(Player::isInMatch);
        });

        Garbage mine = match.player(0).game().board(0).garbage();
        assertThat(rows(heard, Blocks.SENT, 1))
                .isPositive()
                .isEqualTo(rows(heard, Blocks.LANDED, 0)
                        + rows(heard, Blocks.CANCELLED, 0)
                        + mine.pending()
                        + mine.inFlight());
        assertThat(rows(heard, Blocks.LANDED, 1)).isPositive();
        // An action is never predicted, so at this ping each of the guest's locks reaches the host in a rollback.
        assertThat(match.player(0).stats().restores())
                .isGreaterThan(heard.confirmed.stream()
                        .filter(e -> e.kind() == Blocks.LOCK && e.seat() == 1)
                        .count());
        assertThat(match.player(0).ending()).isEqualTo(match.player(1).ending());
    }

    private static long rows(RecordedEvents heard, int kind, int seat) {
        return heard.confirmed.stream()
                .filter(effect -> effect.kind() == kind && effect.seat() == seat)
                .mapToLong(Effect::value)
                .sum();
    }
}
