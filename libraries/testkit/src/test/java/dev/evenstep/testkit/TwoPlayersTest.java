package dev.evenstep.testkit;

import static dev.evenstep.testkit.Checks.finishesInSync;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.evenstep.Effect;
import dev.evenstep.Ending;
import dev.evenstep.Mode;
import dev.evenstep.Netplay;
import dev.evenstep.testkit.network.SimLink;
import dev.evenstep.testkit.network.SimTransport;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Situations that break other engines' duels. */
class TwoPlayersTest {
    @Test
    void firstInputsThatOvertakeTheStartAreNotLost() {
        var match = Simulation.of(Toy.HELD)
                .link(Profile.rtt(60))
                .rules(r -> r.withTickLimit(300).withCountdown(ofMillis(300)))
                .lobby();
        match.players().forEach(player -> player.net().ready(true));
        match.runUntil(() -> match.player(0).net().lobby().orElseThrow().canStart());
        match.player(0).net().start();
        match.runUntil(match.player(1)::isInMatch);
        match.player(1).holdControl(ofSeconds(2));
        match.runFor(ofSeconds(1));

        assertThat(match.player(0).tick()).isPositive();
        assertThat(match.player(1).net().phase()).isEqualTo(Netplay.Phase.COUNTDOWN);
        finishesInSync(match);
    }

    @Test
    void firstInputsOfARematchMayOvertakeItsStartWhileTheOldMatchsPacketsArriveLate() {
        // Without a countdown, the old packets are still inside the replay window when the rematch is running.
        var match = Simulation.of(Toy.HELD)
                .link(Profile.rtt(20))
                .rules(r -> r.withTickLimit(70).withCountdown(Duration.ZERO))
                .start();
        Player<Toy> guest = match.player(1);
        var stale = new ArrayList<Runnable>();
        match.runUntilTick(30);
        for (SimLink wire : List.of(guest.transport.up, guest.transport.down)) {
            var sends = new AtomicInteger();
            wire.tap(datagram -> {
                if (guest.isInMatch() && guest.tick() >= 30 && sends.incrementAndGet() % 2 == 0) {
                    stale.add(() -> wire.carry(datagram, 1));
                    return new byte[0];
                }
                return datagram;
            });
        }
        finishesInSync(match);
        Ending first = guest.ending();
        List<Runnable> late = List.copyOf(stale);

        match.players().forEach(player -> player.net().rematch());
        match.runUntil(match.player(0)::isInMatch);
        guest.holdControl(ofMillis(100));
        match.runUntil(guest::isInMatch);
        late.forEach(Runnable::run);
        finishesInSync(match);

        assertThat(late).hasSizeGreaterThan(8);
        assertThat(guest.ending().hash()).isNotEqualTo(first.hash());
    }

    @Test
    void lostTailStallsAndThenResumes() throws IOException {
        var match = Simulation.of(Toy.HELD)
                .link(Profile.rtt(20))
                .rules(r -> r.withWindow(1).withTickLimit(600))
                .faults(Faults.parse("drop sends 1-64 from seat 1"))
                .start();
        match.player(1).transport.tunnels = false;
        finishesInSync(match);

        assertThat(match.player(0).stats().stalledTicks()).isBetween(30L, 90L);
    }

    private static Plan<Toy> hashingEveryTickAt300Millis() {
        return Simulation.of(Toy.HELD)
                .link(Profile.rtt(300))
                .delay(0)
                .rules(r -> r.withHashInterval(1).withTickLimit(10_000));
    }

    @Test
    void falseAlarmIsNeverRaisedByPredictions() {
        var match = hashingEveryTickAt300Millis().start();
        finishesInSync(match);

        assertThat(match.player(1).stats().resimulatedTicks()).isGreaterThan(5000);
    }

    @Test
    void oneFlippedBitIsADesync() {
        var match = hashingEveryTickAt300Millis()
                .player(1, m -> m.forked(Toy.flippingABitOn(5000)))
                .start();
        match.runToEnd();

        assertThat(match.players()).allSatisfy(player -> {
            assertThat(player.ending().reason()).isEqualTo(Ending.Reason.DESYNC);
            assertThat(player.ending().message()).contains("tick 5001");
        });
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void fairClockEvensOutPrediction(int slowPlayer) {
        var match = Simulation.of(Toy.HELD)
                .link(Profile.rtt(100))
                .delay(0)
                .player(slowPlayer, m -> m.clockRate(0.99))
                .start();
        match.runUntil(() -> match.player(slowPlayer).net().countdown().compareTo(ofMillis(20)) < 0);
        match.player(slowPlayer).freeze(ofMillis(220));
        match.runFor(ofSeconds(25));

        var depths = new double[2];
        for (int sample = 0; sample < 1000; sample++) {
            match.runFor(ofMillis(10));
            Arrays.setAll(depths, i -> depths[i] + match.player(i).predictionDepth() / 1000.0);
        }
        assertThat(depths[0]).isGreaterThan(2).isCloseTo(depths[1], within(0.5));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8})
    void lockstepDelayThatCoversOneWayRunsAtFullSpeed(int seed) {
        var match = Simulation.of(Toy.HELD)
                .link(Profile.rtt(100))
                .delay(4)
                .rules(r -> r.withMode(Mode.LOCKSTEP))
                .seed(seed)
                .start();
        match.runUntilTick(1);
        match.runFor(ofSeconds(60));

        assertThat(match.players()).allSatisfy(player -> {
            assertThat(player.tick() / 60.0).isGreaterThanOrEqualTo(59.5);
            assertThat(player.stats().restores()).isZero();
        });
    }

    @Test
    void echoedPacketsDoNotBreed() {
        long clean = packetsOver(Profile.BROADBAND);

        assertThat(packetsOver(Profile.BROADBAND.withDuplicates(0.2))).isBetween(clean * 9 / 10, clean * 11 / 10);
    }

    private static long packetsOver(Profile link) {
        var match = Simulation.of(Toy.HELD)
                .link(link)
                .rules(r -> r.withTickLimit(1800))
                .start();
        finishesInSync(match);
        SimTransport guest = match.player(1).transport;
        return guest.up.sent().sentPackets() + guest.down.sent().sentPackets();
    }

    @ParameterizedTest
    @EnumSource
    void outageEndsWithinAQuarterOfASecondAndARoundTrip(Direction direction) {
        var match = Simulation.of(Toy.HELD)
                .link(Profile.rtt(100))
                .rules(r -> r.withTickLimit(1200))
                .start();
        match.runUntilTick(300);
        match.player(1).outage(ofSeconds(3), direction);
        match.runFor(ofSeconds(3));
        int[] stalledAt = match.players().stream().mapToInt(Player::tick).toArray();
        match.runFor(ofMillis(250 + 100));

        for (int i = 0; i < 2; i++) {
            assertThat(stalledAt[i]).isLessThan(340);
            // The clock waited too, so nobody races through three seconds of ticks.
            assertThat(match.player(i).tick() - stalledAt[i]).isBetween(5, 40);
            assertThat(match.player(i).stats().stalledTicks()).isBetween(150L, 200L);
        }
        finishesInSync(match);
    }

    @Test
    void effectsAreConfirmedOrRetractedOnce() {
        List<RecordedEvents> heard = List.of(new RecordedEvents(), new RecordedEvents());
        var match = Simulation.of(Toy.HELD)
                .link(Profile.rtt(160))
                .rules(r -> r.withTickLimit(6000))
                .player(0, m -> m.options().events(heard.get(0)))
                .player(1, m -> m.options().events(heard.get(1)))
                .start();
        finishesInSync(match);

        assertThat(heard.get(0).confirmed)
                .hasSizeGreaterThan(500)
                .doesNotHaveDuplicates()
                .isEqualTo(heard.get(1).confirmed)
                .isSortedAccordingTo(Comparator.comparingInt(Effect::tick));
        for (RecordedEvents member : heard) {
            assertThat(member.retracted).hasSizeGreaterThan(50);
            assertThat(member.cues)
                    .containsExactlyInAnyOrderElementsOf(
                            Stream.concat(member.confirmed.stream(), member.retracted.stream())
                                    .toList());
        }
    }

    @Test
    void wallClockLobbyIdleForTenMinutesDropsNobody() {
        var match = Simulation.of(Toy.HELD)
                .link(Profile.AWFUL)
                .player(1, m -> m.clockRate(1.001))
                .rules(r -> r.withTickLimit(120))
                .lobby();
        match.runFor(ofMinutes(10));
        match.startMatch();

        finishesInSync(match);
    }
}
