package dev.evenstep.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.evenstep.Bytes;
import dev.evenstep.Delivery;
import dev.evenstep.Effect;
import dev.evenstep.Ending;
import dev.evenstep.Events;
import dev.evenstep.GameType;
import dev.evenstep.InputFormat;
import dev.evenstep.Limits;
import dev.evenstep.Lobby;
import dev.evenstep.Mode;
import dev.evenstep.Netplay;
import dev.evenstep.Refusal;
import dev.evenstep.replay.playback.SeekableReplay;
import dev.evenstep.testkit.network.SimLink;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Authoritative mode. The simulator holds every part and effect in these runs to what the authority showed. */
class ViewsTest {
    private static Plan<Walkers> plan() {
        return plan(Walkers.TYPE);
    }

    private static Plan<Walkers> plan(GameType<Walkers> type) {
        return Simulation.of(type).rules(rules -> rules.withCountdown(Duration.ofSeconds(1)));
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 100, 300, 800})
    void aKeyPressShowsOnTheNextFrameAtAnyPingAndIsNeverTakenBack(int rtt) {
        var speed = new AtomicInteger();
        var match = plan().link(Profile.rtt(rtt))
                .player(1, m -> m.controls((game, input) -> input.putByte(speed.get())))
                .start();
        match.runUntilTick(200);
        Player<Walkers> guest = match.player(1);
        int before = guest.tick();

        speed.set(7);
        match.runUntil(() -> guest.tick() > before);

        assertThat(guest.game().places[1]).isEqualTo(7);
        assertThat(match.player(0).game().places[1]).isZero();
        for (int frame = 0; frame < 200; frame++) {
            match.runFor(Duration.ofMillis(10));
            assertThat(guest.game().places[1]).isEqualTo(7 * (guest.tick() - before));
        }
    }

    @Test
    void theAuthorityOverrulesAPredictionAndItsCueIsRetracted() {
        var heard = new RecordedEvents();
        var wall = Walkers.type(0, (game, tick) -> game.places[1] = Math.min(game.places[1], 180));
        var match = plan(wall)
                .link(Profile.rtt(200))
                .rules(r -> r.withTickLimit(120))
                .player(1, m -> m.controls(Walkers.WALK).options().events(heard))
                .start();
        match.runToEnd();

        assertThat(match.player(1).game().places[1]).isEqualTo(180);
        assertThat(heard.cues)
                .filteredOn(cue -> cue.kind() == Walkers.MILESTONE && cue.value() == 1)
                .hasSize(1);
        assertThat(heard.confirmed)
                .filteredOn(effect -> effect.kind() == Walkers.MILESTONE)
                .extracting(Effect::value)
                .containsExactly(1L);
        assertThat(heard.retracted).isNotEmpty().allMatch(effect -> effect.value() == 2);
    }

    @Test
    void aMemberSteersItsClockByHowEarlyItsInputArrives() {
        var match = plan().link(Profile.of(20, 5, 0))
                .everyPlayer(m -> m.controls((game, input) -> input.putByte(input.tick() % 5)))
                .start();
        Player<Walkers> guest = match.player(1);
        IntSupplier lead = () -> guest.tick() - match.room.room.tick().orElseThrow();
        match.runUntilTick(300);
        int near = lead.getAsInt();

        // Only the way up gets longer, which no ping can tell from both ways getting half as much longer.
        guest.transport.up.conditions(Profile.of(220, 5, 0));
        match.runFor(Duration.ofSeconds(10));
        long late = guest.stats().lateInputs();
        match.runFor(Duration.ofSeconds(10));

        assertThat(late).isPositive();
        assertThat(guest.stats().lateInputs()).isEqualTo(late);
        assertThat(lead.getAsInt() - near).isBetween(10, 14);

        guest.transport.up.conditions(Profile.of(20, 5, 0));
        match.runFor(Duration.ofSeconds(10));
        assertThat(lead.getAsInt()).isBetween(near - 2, near + 2).isLessThan(6);
    }

    @Test
    void aRivalGlidesBetweenViewsOnABadLink() {
        var match = plan().link(Profile.WIFI)
                .everyPlayer(m -> m.controls(Walkers.WALK).framesPerSecond(144))
                .start();
        match.runUntilTick(300);
        var steps = new ArrayList<Integer>();
        for (int frame = 0; frame < 1440; frame++) {
            int before = match.player(1).game().places[0];
            match.runFor(Duration.ofNanos(1_000_000_000 / 144));
            steps.add(match.player(1).game().places[0] - before);
        }

        // It walks 2.08 a frame. Without interpolation it would stand for four frames in five, and jump by 10.
        assertThat(steps).allMatch(step -> step >= 0);
        assertThat(steps.stream().filter(step -> step < 1 || step > 3).count()).isLessThan(15);
    }

    @Test
    void aMemberGetsNeitherTheSeedNorAnothersSecretsOrEffects() {
        var heard = new RecordedEvents();
        var match = plan().seed(77)
                .rules(r -> r.withTickLimit(300))
                .player(1, m -> m.options().events(heard))
                .start();
        match.runUntilTick(100);
        Player<Walkers> spectator = match.join(m -> m.options().spectate(Duration.ZERO));
        match.runUntil(spectator::isPlaying);
        match.runToEnd();

        for (Player<Walkers> member : match.players()) {
            assertThat(member.net().setup().seed()).isZero();
            assertThat(member.net().setup().rules().seed()).isEmpty();
            assertThat(member.net().lobby().orElseThrow().rules().seed()).isEmpty();
            assertThat(member.ending().hash()).isEmpty();
            assertThat(member.game().places).isEqualTo(match.player(0).game().places);
        }
        assertThat(match.player(1).game().secrets[0]).isZero();
        assertThat(match.player(1).game().secrets[1]).isNotZero();
        assertThat(spectator.game().secrets).containsOnly(0);
        assertThat(heard.confirmed)
                .filteredOn(e -> e.kind() == Walkers.MILESTONE)
                .extracting(Effect::seat)
                .containsOnly(1);
        assertThat(heard.confirmed)
                .filteredOn(e -> e.kind() == Walkers.GOAL)
                .extracting(Effect::seat)
                .containsOnly(0, 1);
    }

    @ParameterizedTest
    @ValueSource(ints = {5000, 10_000, 20_000})
    void aShortBudgetIsUsedUpAndSharedByPriority(int budget) {
        var arrivals = new Arrivals();
        var match = plan(Walkers.type(250, (game, tick) -> {}))
                .players(16)
                .rules(r -> r.withBots(14).withBudget(budget))
                .player(1, m -> m.history = arrivals)
                .start();
        match.runUntilTick(60);
        SimLink down = match.player(1).transport.down;
        long before = down.sent().sentWireBytes();
        match.runFor(Duration.ofSeconds(30));

        assertThat((down.sent().sentWireBytes() - before) / 30).isBetween(budget * 8L / 10, (long) budget);
        assertThat(arrivals.of(Walkers.trailPart(5))).isNotEmpty();
        assertThat((double) arrivals.of(Walkers.trailPart(0)).size()
                        / arrivals.of(Walkers.trailPart(5)).size())
                .isBetween(3.0, 5.0);
    }

    @Test
    void aPartThatNoDatagramCanHoldStillArrives() {
        var arrivals = new Arrivals();
        var match = plan(Walkers.type(20_000, (game, tick) -> {}))
                .link(Profile.WIFI)
                .rules(r -> r.withBudget(200_000).withTickLimit(300))
                .player(1, m -> m.history = arrivals)
                .start();
        match.runToEnd();

        assertThat(arrivals.of(Walkers.trailPart(0))).hasSizeGreaterThan(5);
        assertThat(match.player(1).game().trails).isDeepEqualTo(match.player(0).game().trails);
    }

    @Test
    void othersNotesAndSetupBytesDoNotStopTheViews() {
        var match = plan().onServer().link(Profile.LAN).players(3).start();
        match.runUntilTick(60);
        match.player(1).net().seatSetup(Bytes.of(new byte[200_000]));
        for (int burst = 0; burst < 25; burst++) {
            for (int sender = 1; sender < 3; sender++) {
                for (int note = 0; note < 10; note++) {
                    match.player(sender).net().send(Netplay.EVERYONE, Bytes.of(new byte[512]), Delivery.RELIABLE);
                }
            }
            match.runFor(Duration.ofMillis(200));
            assertThat(match.player(0).confirmedTick())
                    .isCloseTo(match.room.room.tick().orElseThrow(), within(6));
        }
        Player<Walkers> late = match.join(m -> m.options().spectate(Duration.ZERO));
        match.runFor(Duration.ofSeconds(1));

        assertThat(late.isPlaying()).isTrue();
    }

    @Test
    void theOwnerCannotTakeOrFreeAPlayersSeatButCanSeatASpectator() {
        var heard = new RecordedEvents();
        var match = plan().onServer()
                .players(3)
                .freeSeats(1)
                .player(0, m -> m.options().events(heard))
                .start();
        Player<Walkers> spectator = match.join(m -> m.options().spectate(Duration.ZERO));
        match.runUntil(spectator::isPlaying);
        Netplay<Walkers> owner = match.player(0).net();
        owner.assign(match.player(0).id(), List.of(1));
        owner.assign(match.player(1).id(), List.of());
        owner.assign(spectator.id(), List.of(1));
        owner.assign(spectator.id(), List.of(2));
        match.runFor(Duration.ofSeconds(2));

        assertThat(heard.refusals).hasSize(3).containsOnly(Refusal.Reason.NOT_ALLOWED);
        assertThat(match.players())
                .extracting(player -> player.net().seats())
                .containsExactly(List.of(0), List.of(1), List.of(2));
        assertThat(owner.game().places[2]).isPositive();
        assertThat(owner.game().secrets[1]).isZero();
    }

    @Test
    void aGameThatFailsBeforeItsFirstTickSaysSo() {
        var match = plan(Walkers.type(600_000, (game, tick) -> {})).start();
        match.runToEnd();

        assertThat(match.player(0).ending().message()).contains("The size of all parts");
    }

    @Test
    void aMemberKnowsItsLinksLoss() {
        var match = plan().link(Profile.LAN.withLoss(0.2)).start();
        double mean = IntStream.range(0, 20)
                .mapToDouble(i -> {
                    match.runFor(Duration.ofSeconds(2));
                    return match.player(1).stats().loss();
                })
                .average()
                .orElseThrow();

        assertThat(mean).isBetween(0.15, 0.25);
        assertThat(match.player(0).stats().loss()).isZero();
    }

    @Test
    void aGameThatIsNotViewableIsShownWhole() {
        var type = Toy.builder(InputFormat.actions(4), (toy, tick) -> {})
                .modes(Mode.AUTHORITATIVE)
                .build();
        var match = Simulation.of(type)
                .players(3)
                .link(Profile.AWFUL)
                .rules(r -> r.withTickLimit(600))
                .start();
        Checks.finishesInSync(match);

        assertThat(match.player(0).game().actions).doesNotContain(0);
        assertThat(match.players())
                .extracting(player -> player.game().sum)
                .containsOnly(match.player(0).game().sum);
    }

    @Test
    void onePlayersTroubleHurtsNobodyElseAndItGetsItsSeatBack() {
        var match = plan().players(3)
                .onServer()
                .link(Profile.BROADBAND)
                .everyPlayer(m -> m.controls(Walkers.WALK))
                .start();
        Player<Walkers> unlucky = match.player(2);
        List<Runnable> troubles = List.of(
                () -> unlucky.freeze(Duration.ofSeconds(5)),
                () -> unlucky.outage(Duration.ofSeconds(5), Direction.UP),
                () -> unlucky.outage(Duration.ofSeconds(5), Direction.DOWN),
                unlucky::crash);
        match.runUntilTick(100);
        for (Runnable trouble : troubles) {
            trouble.run();
            match.runFor(Duration.ofSeconds(5));
            if (unlucky.isDead()) {
                unlucky.restart();
            }
            match.runFor(Duration.ofSeconds(1));
            int before = match.player(0).game().places[2];
            match.runFor(Duration.ofSeconds(1));

            assertThat(unlucky.net().seats()).containsExactly(2);
            assertThat(match.player(0).game().places[2] - before).isBetween(280, 320);
        }
        Player<Walkers> healthy = match.player(0);
        assertThat(healthy.stats().stalledTicks()).isZero();
        assertThat(healthy.game().places[0]).isEqualTo(5 * healthy.tick());
        assertThat(healthy.game().places[2]).isLessThan(healthy.game().places[1] - 5 * 500);
    }

    @Test
    void aSpectatorWithADelaySeesAndHearsTheMatchLate() {
        var heard = new RecordedEvents();
        var match = plan().rules(r -> r.withTickLimit(600)).start();
        Player<Walkers> spectator =
                match.join(m -> m.options().spectate(Duration.ofSeconds(3)).events(heard));
        match.runUntilTick(400);

        assertThat(spectator.game().ticks).isBetween(400 - 190, 400 - 180);
        assertThat(heard.confirmed).isNotEmpty().allMatch(effect -> effect.tick() <= spectator.tick());
        match.runUntil(() -> !match.player(0).isInMatch());
        assertThat(spectator.isInMatch()).isTrue();
        Checks.finishesInSync(match);
        assertThat(spectator.game().ticks).isEqualTo(600);
    }

    @Test
    void onlyTheHostIsToldWhatTheGameThrew() {
        var match = plan(Walkers.type(0, (game, tick) -> Limits.check("The secret", tick.number(), 0, 99)))
                .start();
        match.runToEnd();

        assertThat(match.players()).allMatch(player -> player.ending().reason() == Ending.Reason.GAME_ERROR);
        assertThat(match.player(0).ending().message()).contains("The secret");
        assertThat(match.player(1).ending().message()).doesNotContain("secret");
    }

    @Test
    void anElectedAuthorityIsGivenWhatItsGameThrew() {
        var heard = new RecordedEvents();
        plan(Walkers.type(0, (game, tick) -> Limits.check("The secret", tick.number(), 0, 99)))
                .rules(rules -> rules.withMode(Mode.ELECTED))
                .player(0, machine -> machine.options().events(heard))
                .start()
                .runToEnd();

        assertThat(heard.thrown).singleElement().isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void theHostRecordsTheLogAndAGuestItsViews() throws IOException {
        var log = new ByteArrayOutputStream();
        var views = new ByteArrayOutputStream();
        var heard = new RecordedEvents();
        var match = plan().players(4)
                .link(Profile.WIFI)
                .rules(r -> r.withBots(2).withTickLimit(600))
                .player(0, m -> m.options().record(() -> log))
                .player(1, m -> m.options().record(() -> views).events(heard))
                .start();
        match.runToEnd();
        Walkers seen = match.player(1).game();

        SeekableReplay<Walkers> whole = Checks.played(Walkers.TYPE, log, Events.NONE);
        assertThat(whole.stateHash())
                .isPresent()
                .isEqualTo(whole.replay().ending().orElseThrow().hash());
        assertThat(whole.game().places).isEqualTo(seen.places).doesNotContain(0);

        var replayed = new RecordedEvents();
        SeekableReplay<Walkers> partial = Checks.played(Walkers.TYPE, views, replayed);
        assertThat(partial.game())
                .usingRecursiveComparison()
                .ignoringFields("quirk")
                .isEqualTo(seen);
        assertThat(replayed.confirmed).isEqualTo(heard.confirmed);

        whole.seek(301);
        partial.seek(301);
        assertThat(partial.game().places[3]).isCloseTo(whole.game().places[3], within(5));
    }

    @Test
    void aCrowdedLobbyIsTheSameForAll() {
        var match = plan().players(60).onServer().lobby();
        match.player(7).net().close();
        match.player(0).net().assign(match.player(8).id(), List.of(7));
        match.player(30).net().ready(true);
        match.runFor(Duration.ofSeconds(2));
        match.player(31).net().ready(true);
        match.runFor(Duration.ofSeconds(1));

        Lobby confirmedHistory = match.room.room.lobby().orElseThrow();
        assertThat(confirmedHistory.holderOf(31).orElseThrow().ready()).isTrue();
        assertThat(confirmedHistory.players().get(8)).isEmpty();
        assertThat(match.players())
                .filteredOn(Player::isInRoom)
                .hasSize(59)
                .allMatch(player -> player.net().lobby().orElseThrow().equals(confirmedHistory));
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 10, 30})
    void aPlayerWhoseInputDelayIsLongerThanItsRoundTripStillPlays(int delay) {
        var match = Simulation.of(Walkers.TYPE)
                .players(2)
                .link(Profile.LAN)
                .rules(r -> r.withMode(Mode.AUTHORITATIVE))
                .everyPlayer(machine -> machine.controls(Walkers.WALK).options().delay(delay))
                .start();

        match.runUntilTick(300);

        assertThat(Arrays.stream(match.player(0).game().places).limit(2)).allMatch(place -> place > 5 * 250);
    }
}
