package dev.evenstep.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Ending;
import dev.evenstep.GameProvider;
import dev.evenstep.GameType;
import dev.evenstep.Mode;
import dev.evenstep.Stats;
import dev.evenstep.games.counter.Counter;
import java.time.Duration;
import java.util.List;
import java.util.ServiceLoader;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class SwarmTest {
    @Test
    void aFewSeedsPass() {
        assertThat(IntStream.rangeClosed(1, 30).parallel().mapToObj(seed -> Swarm.run(Counter.TYPE, seed)))
                .anyMatch(outcome -> outcome.rollbacks() > 0);
    }

    /** The counter is the cheapest to play, so it has most of the seeds. */
    @Tag("system")
    @Tag("clockless")
    @ParameterizedTest
    @CsvSource({"counter, 240", "blocks, 40", "bomber, 20"})
    void everySeedPassesAndTogetherTheyExerciseEverything(String game, int seeds) {
        GameType<?> type = ServiceLoader.load(GameProvider.class).stream()
                .<GameType<?>>map(provider -> provider.get().type())
                .filter(found -> found.info().name().equals(game))
                .findFirst()
                .orElseThrow();
        List<Swarm.Outcome> outcomes = IntStream.rangeClosed(1, seeds)
                .parallel()
                .mapToObj(seed -> {
                    try {
                        return Swarm.run(type, seed);
                    } catch (AssertionError | RuntimeException e) {
                        throw new AssertionError(
                                "To reproduce: ./evenstep swarm " + game + " --from " + seed + " --seeds 1", e);
                    }
                })
                .toList();

        assertThat(outcomes.stream().mapToLong(Swarm.Outcome::rollbacks).sum()).isPositive();
        assertThat(outcomes.stream().mapToLong(Swarm.Outcome::stalledTicks).sum())
                .isPositive();
        if (seeds > 100) {
            assertThat(outcomes.stream().flatMap(outcome -> outcome.faults().stream()))
                    .contains(Swarm.Fault.values());
            assertThat(outcomes).anyMatch(outcome -> outcome.repairs() > 0);
            assertThat(outcomes)
                    .extracting(Swarm.Outcome::reason)
                    .contains(Ending.Reason.TICK_LIMIT, Ending.Reason.LEFT, Ending.Reason.DESYNC);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"AUTHORITATIVE", "ELECTED"})
    void everySeedPassesWithViews(Mode mode) {
        GameType<Walkers> type = GameType.builder("walkers", Walkers.TYPE::create)
                .seats(2, 4)
                .modes(mode)
                .bot((setup, seat) -> Walkers.WALK)
                .input(Walkers.TYPE.info().input())
                .build();

        Stream<Swarm.Fault> faults = IntStream.rangeClosed(1, 40)
                .parallel()
                .mapToObj(seed -> Swarm.run(type, seed))
                .flatMap(outcome -> outcome.faults().stream());

        assertThat(faults).contains(Swarm.Fault.CRASH, Swarm.Fault.OUTAGE);
    }

    @Test
    void aSeedGivesTheSameRunAgain() {
        assertThat(Swarm.run(Toy.ACTIONS, 7)).isEqualTo(Swarm.run(Toy.ACTIONS, 7));
    }

    @Test
    void aDirectPathWhoseEndsBothGetNewAddressesUsesNoNonceTwice() {
        var match = Simulation.of(Counter.TYPE)
                .onServer()
                .link(Profile.FAR)
                .directLink(Profile.LAN)
                .rules(r -> r.withTickLimit(1200))
                .everyPlayer(m -> m.options().direct(true))
                .start();
        match.runUntil(() -> match.player(0).stats().path() == Stats.Path.DIRECT);
        match.player(0).changeAddress();
        match.runFor(Duration.ofSeconds(2));
        match.player(1).crash();
        match.player(1).restart();
        match.runUntil(match.player(1)::isPlaying);
        match.players().forEach(Player::changeAddress);

        Checks.finishesInSync(match);
    }
}
