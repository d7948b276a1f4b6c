package dev.evenstep.testkit;

import static dev.evenstep.testkit.Checks.finishesInSync;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.evenstep.Bytes;
import dev.evenstep.Delivery;
import dev.evenstep.Lobby;
import dev.evenstep.Netplay;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Spectators, changes of seat, and notes. */
class WatchingTest {
    private static Plan<Toy> duel() {
        return Simulation.of(Toy.HELD).link(Profile.WIFI).rules(r -> r.withTickLimit(1800));
    }

    @Test
    void aDelayedSpectatorStaysBehindAndSeesTheEndAtNormalSpeedEvenIfTheHostGoes() {
        var match = duel().start();
        Player<Toy> spectator = match.join(m -> m.options().spectate(ofSeconds(10)));
        match.runUntil(() -> match.player(0).tick() == 1200);
        assertThat(spectator.tick()).isBetween(590, 600);

        match.runUntil(() -> !match.player(0).isInMatch());
        match.player(0).net().close();
        match.runFor(ofSeconds(5));
        assertThat(spectator.tick()).isBetween(1490, 1510);
        finishesInSync(match);
    }

    @Test
    void aSpectatorOnABadLinkSoonStopsStuttering() {
        var match = duel().link(Profile.AWFUL).start();
        Player<Toy> spectator = match.join(m -> m.options().spectate(Duration.ZERO));
        match.runUntilTick(1700);

        assertThat(spectator.stats().stalledTicks()).isLessThan(40);
        assertThat(match.player(0).tick() - spectator.tick()).isBetween(3, 25);
    }

    @Test
    void aHostCanWatchItsOwnRoom() {
        var match = duel().player(0, m -> m.options().spectate(Duration.ZERO)).start();
        finishesInSync(match);

        assertThat(match.players())
                .extracting(player -> player.net().seats())
                .containsExactly(List.of(), List.of(0), List.of(1));
    }

    @Test
    void aSpectatorClearsNobodysReadyMark() {
        var room = duel().lobby();
        room.player(1).net().ready(true);
        room.join(m -> m.options().spectate(Duration.ZERO));
        room.runFor(ofSeconds(3));

        assertThat(room.player(0).net().lobby().orElseThrow().members())
                .extracting(Lobby.Member::ready)
                .containsExactly(false, true, false);
    }

    @Test
    void theOwnerSwapsSeatsInTheLobbyAndSubstitutesMidMatch() {
        var match = duel().lobby();
        Player<Toy> substitute = match.join(m -> m.options().spectate(Duration.ZERO));
        match.player(0).net().assign(match.player(1).id(), List.of(0));
        match.runFor(ofSeconds(2));
        match.startMatch();
        assertThat(match.players())
                .extracting(player -> player.net().seats())
                .containsExactly(List.of(1), List.of(0), List.of());

        match.runUntilTick(600);
        match.player(0).net().assign(substitute.id(), List.of(0));
        match.runFor(ofSeconds(2));

        assertThat(match.players())
                .allMatch(Player::isPlaying)
                .extracting(player -> player.net().seats())
                .containsExactly(List.of(1), List.of(), List.of(0));
        finishesInSync(match);
    }

    @Test
    void notesGoToOneOrAllAndAreBounded() {
        List<RecordedEvents> heard = List.of(new RecordedEvents(), new RecordedEvents(), new RecordedEvents());
        var plan = duel().players(3).link(Profile.LAN);
        IntStream.range(0, 3).forEach(i -> plan.player(i, m -> m.options().events(heard.get(i))));
        var room = plan.lobby();
        room.runFor(ofSeconds(1));
        Netplay<Toy> sender = room.player(1).net();
        sender.send(room.player(2).id(), Bytes.of((byte) 1), Delivery.UNRELIABLE);
        room.runFor(ofSeconds(1));
        IntStream.range(0, 25).forEach(i -> sender.send(Netplay.EVERYONE, Bytes.of((byte) 2), Delivery.RELIABLE));
        room.runFor(ofSeconds(2));

        assertThat(heard).extracting(member -> member.notes.size()).containsExactly(25, 0, 26);
        assertThat(heard.get(1).refusals).isEmpty();
        assertThatThrownBy(() -> sender.send(Netplay.EVERYONE, Bytes.of(new byte[513]), Delivery.RELIABLE))
                .hasMessageContaining("512");
    }

    @Test
    void aSpectatorThatWasGivenASeatReclaimsItAfterACrash() {
        var match = duel().players(3).freeSeats(1).start();
        Player<Toy> promoted = match.join(m -> m.options().spectate(Duration.ZERO));
        match.runUntilTick(400);
        match.player(0).net().assign(promoted.id(), List.of(2));
        match.runUntilTick(600);
        promoted.crash();
        promoted.restart();
        match.runUntil(promoted::isPlaying);

        assertThat(promoted.net().seats()).containsExactly(2);
        finishesInSync(match);
    }
}
