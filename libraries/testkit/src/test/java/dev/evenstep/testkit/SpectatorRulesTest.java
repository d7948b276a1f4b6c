package dev.evenstep.testkit;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Effect;
import dev.evenstep.Mode;
import dev.evenstep.Netplay;
import dev.evenstep.Refusal;
import dev.evenstep.client.Client;
import dev.evenstep.protocol.Message;
import dev.evenstep.protocol.Message.Chunk;
import dev.evenstep.protocol.Message.TransferKind;
import dev.evenstep.rollback.InputSyncSession;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The room's own limit and delay for spectators. Each spectator here asks for no delay, as a spy would. */
class SpectatorRulesTest {
    private static final int DELAY_SECONDS = 10;
    private static final int DELAY_TICKS = 60 * DELAY_SECONDS;

    private final RecordedEvents spy = new RecordedEvents();

    private static Plan<Walkers> delayed(Mode mode, int ticks) {
        return Simulation.of(Walkers.TYPE)
                .players(3)
                .onServer()
                .link(Profile.WIFI)
                .rules(r -> r.withMode(mode).withTickLimit(ticks).withSpectatorDelay(ofSeconds(DELAY_SECONDS)));
    }

    private Player<Walkers> watch(Simulation<Walkers> match) {
        return match.join(m -> m.options().spectate(Duration.ZERO).events(spy));
    }

    /** The newest tick that has reached its process in any form, whether or not it shows that yet. */
    private static IntSupplier newestReceived(Player<Walkers> spectator) {
        var messages = new ArrayList<Message>();
        spectator.transport.onMessage = Checks.decodingTo(messages);
        Client<Walkers> client = (Client<Walkers>) spectator.net();
        return () -> Math.max(
                client.session() instanceof InputSyncSession<Walkers> session
                        ? session.simulation().predictor().known()
                        : spectator.confirmedTick(),
                messages.stream()
                        .mapToInt(
                                message -> message instanceof Chunk chunk && chunk.transferKind() == TransferKind.STATE
                                        ? chunk.key()
                                        : 0)
                        .max()
                        .orElse(0));
    }

    private static void staysBehindUntil(int tick, Simulation<Walkers> match, IntSupplier received, int alreadyHad) {
        while (match.player(0).confirmedTick() < tick) {
            match.runFor(Duration.ofMillis(100));
            assertThat(received.getAsInt())
                    .isLessThanOrEqualTo(Math.max(alreadyHad, match.player(0).tick() + 10 - DELAY_TICKS));
        }
    }

    @Test
    void anOwnerCanRefuseSpectators() {
        var room = Simulation.of(Walkers.TYPE)
                .onServer()
                .rules(r -> r.withSpectators(0))
                .lobby();
        Player<Walkers> spectator = watch(room);
        room.runFor(ofSeconds(1));

        assertThat(spectator.net().refusal().orElseThrow().reason()).isEqualTo(Refusal.Reason.ROOM_FULL);
        assertThat(spectator.net().refusal().orElseThrow().message()).contains("no spectators");
    }

    @ParameterizedTest
    @EnumSource(names = {"ROLLBACK", "AUTHORITATIVE", "ELECTED"})
    void aSpectatorIsSentNothingNewerThanTheDelayAndStillSeesItAll(Mode mode) {
        var player = new RecordedEvents();
        var match =
                delayed(mode, 1800).player(0, m -> m.options().events(player)).lobby();
        Player<Walkers> spectator = watch(match);
        IntSupplier received = newestReceived(spectator);
        match.runUntil(() -> spectator.net().phase() == Netplay.Phase.LOBBY);
        match.startMatch();

        staysBehindUntil(1750, match, received, 0);
        assertThat(match.player(0).tick() - spectator.tick()).isBetween(DELAY_TICKS, DELAY_TICKS + 90);
        match.runUntil(() -> match.player(0).net().ending().isPresent());
        match.runFor(ofSeconds(DELAY_SECONDS / 2));
        assertThat(spectator.game().ticks)
                .as("it plays the end out at its own pace")
                .isBetween(1400, 1550);
        match.runToEnd();

        assertThat(spectator.ending()).isEqualTo(match.player(0).ending());
        assertThat(spectator.game().places).isEqualTo(match.player(0).game().places);
        assertThat(goals(spy)).isNotEmpty().isEqualTo(goals(player));
        assertThat(spectator.stats().stalledTicks()).isLessThan(60);
    }

    private static List<Effect> goals(RecordedEvents heard) {
        return heard.confirmed.stream()
                .filter(effect -> effect.kind() == Walkers.GOAL)
                .toList();
    }

    @ParameterizedTest
    @CsvSource({"ROLLBACK, false", "ROLLBACK, true", "AUTHORITATIVE, true", "ELECTED, false"})
    void aLateSpectatorGetsNoSnapshotOfThePresentAndHoldsUpNoPlayer(Mode mode, boolean serverHasGame) {
        Plan<Walkers> plan = delayed(mode, 3000);
        var match = (serverHasGame ? plan.onServerWithGame() : plan).start();
        match.runUntilTick(1200);
        Player<Walkers> spectator = watch(match);
        IntSupplier received = newestReceived(spectator);
        staysBehindUntil(1320, match, received, 0);

        match.player(2).crash();
        match.player(2).restart();
        staysBehindUntil(1560, match, received, 0);
        assertThat(match.player(2).isPlaying()).isTrue();
        staysBehindUntil(2100, match, received, 0);

        assertThat(spectator.isPlaying()).isTrue();
        Checks.finishesInSync(match);
    }

    @ParameterizedTest
    @EnumSource(names = {"ROLLBACK", "ELECTED"})
    void theDelayFollowsAMemberThatLosesItsSeatOrIsGivenOne(Mode mode) {
        var player = new RecordedEvents();
        var match = delayed(mode, 3000)
                .player(0, m -> m.options().events(player))
                .player(2, m -> m.options().events(spy))
                .start();
        Player<Walkers> moved = match.player(2);
        IntSupplier received = newestReceived(moved);
        match.runUntilTick(900);

        match.player(0).net().assign(moved.id(), List.of());
        staysBehindUntil(1900, match, received, 960);
        assertThat(moved.tick()).isGreaterThan(1200);
        match.player(0).net().assign(moved.id(), List.of(2));
        match.runFor(ofSeconds(4));

        assertThat(moved.isPlaying()).isTrue();
        assertThat(moved.confirmedTick()).isGreaterThan(2050);
        Checks.finishesInSync(match);
        assertThat(goals(spy)).isEqualTo(goals(player));
    }

    @ParameterizedTest
    @EnumSource(names = {"ROLLBACK", "AUTHORITATIVE"})
    void whatIsWithheldMovesWithTheRoom(Mode mode) {
        var player = new RecordedEvents();
        var match =
                delayed(mode, 1800).player(0, m -> m.options().events(player)).lobby();
        Player<Walkers> spectator = watch(match);
        IntSupplier received = newestReceived(spectator);
        match.runUntil(() -> spectator.net().phase() == Netplay.Phase.LOBBY);
        match.startMatch();
        staysBehindUntil(900, match, received, 0);

        assertThat(match.moveRoom(Duration.ofMillis(200))).isTrue();
        staysBehindUntil(1300, match, received, 0);

        assertThat(spectator.game().ticks).isBetween(600, 710);
        Checks.finishesInSync(match);
        assertThat(goals(spy)).isEqualTo(goals(player));
    }

    @Test
    void anElectedAuthorityThatLosesItsSeatStopsSimulating() {
        var match = delayed(Mode.ELECTED, 1500).start();
        match.runUntilTick(300);
        Player<Walkers> owner = match.player(0);
        assertThat(match.player(1).net().authority().orElseThrow().id()).isEqualTo(owner.id());

        owner.net().assign(owner.id(), List.of());
        match.runFor(ofSeconds(3));

        assertThat(match.player(1).net().authority().orElseThrow().id()).isNotEqualTo(owner.id());
        Checks.finishesInSync(match);
    }
}
