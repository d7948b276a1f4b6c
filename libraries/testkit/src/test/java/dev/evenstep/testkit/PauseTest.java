package dev.evenstep.testkit;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Bytes;
import dev.evenstep.Lobby;
import dev.evenstep.Mode;
import dev.evenstep.Netplay;
import dev.evenstep.Pause;
import dev.evenstep.Refusal;
import dev.evenstep.Rules;
import dev.evenstep.Rules.Pauses.Who;
import dev.evenstep.Stats;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** A pause stops every player on one tick, for as long and as often as the rules allow. */
class PauseTest {
    private final RecordedEvents events = new RecordedEvents();

    private Plan<Orders> plan(Rules.Pauses pauses) {
        return Orders.plan(Mode.ROLLBACK, 60, 60)
                .rules(r -> r.withPauses(pauses))
                .player(1, m -> m.options().events(events));
    }

    /** Whether the match is paused a second after that player has asked. */
    private static boolean pauses(Simulation<Orders> match, int player) {
        match.player(player).net().pause();
        match.runFor(ofSeconds(1));
        return match.player(0).net().paused().isPresent();
    }

    @ParameterizedTest
    @MethodSource("dev.evenstep.testkit.Orders#modesAndRates")
    void everyoneStopsOnOneTickAndGoesOnAfterACountdown(Mode mode, int tickRate, int frames) {
        var match = Orders.plan(mode, tickRate, frames)
                .players(3)
                .rules(r -> r.withTickLimit(8 * tickRate))
                .player(1, m -> m.link(Profile.FAR).options().events(events))
                .start();
        match.runUntilTick(2 * tickRate);
        assertThat(pauses(match, 2)).isTrue();
        match.player(1).net().command(Bytes.of((byte) 1));
        // Longer than any seat is waited for, with one player's game not even running.
        match.player(2).freeze(ofSeconds(70));
        match.runFor(ofSeconds(75));

        Pause pause = match.player(1).net().paused().orElseThrow();
        assertThat(pause.memberId()).isEqualTo(match.player(2).id());
        assertThat(pause.left()).isBetween(ofSeconds(220), ofSeconds(226));
        assertThat(match.players()).extracting(Player::confirmedTick).containsOnly(pause.tick());
        assertThat(match.players()).allMatch(player -> player.net().waiting().isZero());

        match.player(0).net().resume();
        match.runFor(ofSeconds(2));
        assertThat(match.players()).allMatch(player -> player.net().phase() == Netplay.Phase.COUNTDOWN);
        assertThat(match.players()).extracting(Player::confirmedTick).containsOnly(pause.tick());
        Checks.finishesInSync(match);

        assertThat(events.pauses).extracting(Pause::tick).containsExactly(pause.tick());
        assertThat(events.countdowns).hasSize(1);
        assertThat(events.countdowns.get(0)).isBetween(ofMillis(2500), ofSeconds(3));
        assertThat(match.player(0).game().commands).containsExactly(0, 1, 0);
    }

    @Test
    void aPauseOvertakesABacklogOfCommands() {
        var match = plan(Rules.Pauses.DEFAULT).start();
        match.runUntilTick(60);
        IntStream.range(0, 1000).forEach(i -> match.player(1).net().command(Bytes.EMPTY));

        assertThat(pauses(match, 1)).isTrue();
    }

    @ParameterizedTest
    @EnumSource
    void theRarePacketsOfAPauseAreNotTakenForBlockedUdp(Mode mode) {
        var match = Orders.plan(mode, 60, 60).start();
        match.runUntilTick(60);
        match.player(0).net().pause();

        for (int tenths = 0; tenths < 600; tenths++) {
            match.runFor(ofMillis(100));
            assertThat(match.player(1).stats().path()).isEqualTo(Stats.Path.UDP);
        }
    }

    @Test
    void aPauseEndsByItselfAndEachPlayerHasOnlySoMany() {
        var match = plan(new Rules.Pauses(Who.PLAYERS, 2, ofSeconds(4))).start();
        match.runUntilTick(60);
        for (int turn = 0; turn < 2; turn++) {
            assertThat(pauses(match, 1)).isTrue();
            match.runFor(ofSeconds(7));
            assertThat(match.player(0).net().phase()).isEqualTo(Netplay.Phase.PLAYING);
            assertThat(match.player(0).net().paused()).isEmpty();
        }

        assertThat(pauses(match, 1)).isFalse();
        assertThat(events.refusals).containsExactly(Refusal.Reason.NOT_ALLOWED);
        assertThat(pauses(match, 0)).isTrue();
    }

    @ParameterizedTest
    @CsvSource({
        "FRIENDS, PRIVATE, 1, true",
        "FRIENDS, LISTED, 1, false",
        "PLAYERS, LISTED, 1, true",
        "OWNER, PRIVATE, 1, false",
        "OWNER, LISTED, 0, true",
        "NOBODY, PRIVATE, 0, false",
        "PLAYERS, PRIVATE, 2, false"
    })
    void theRuleSaysWhoMayPause(Who who, Lobby.Access access, int member, boolean allowed) {
        var match = plan(new Rules.Pauses(who, 5, ofSeconds(60))).start();
        match.player(0).net().access(access);
        match.join(m -> m.options().spectate(Duration.ZERO));
        match.runFor(ofSeconds(6));

        assertThat(pauses(match, member)).isEqualTo(allowed);
    }

    @Test
    void aStrangerStaysOneWhenTheRoomIsNoLongerListed() {
        var match = plan(Rules.Pauses.DEFAULT).freeSeats(1).lobby();
        match.player(0).net().access(Lobby.Access.LISTED);
        match.runFor(ofSeconds(1));
        match.join(m -> {});
        match.runFor(ofSeconds(1));
        match.player(0).net().access(Lobby.Access.PRIVATE);
        match.startMatch();
        match.runUntilTick(60);

        assertThat(pauses(match, 1)).isFalse();
    }

    @ParameterizedTest
    @EnumSource(names = {"ROLLBACK", "AUTHORITATIVE"})
    void aPauseOutlivesAMoveOfTheRoomAndARestartOfAPlayer(Mode mode) {
        var match = plan(Rules.Pauses.DEFAULT)
                .rules(r -> r.withMode(mode).withTickLimit(600))
                .start();
        match.runUntilTick(400);
        assertThat(pauses(match, 0)).isTrue();
        int tick = match.player(0).confirmedTick();
        assertThat(match.moveRoom(ofMillis(200))).isTrue();
        match.runFor(ofSeconds(2));
        match.player(1).crash();
        match.player(1).restart();
        match.runFor(ofSeconds(5));

        assertThat(match.player(1).net().paused().orElseThrow().tick()).isEqualTo(tick);
        assertThat(match.players()).extracting(Player::confirmedTick).containsOnly(tick);
        match.player(1).net().resume();
        Checks.finishesInSync(match);
    }
}
