package dev.evenstep.testkit;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Bytes;
import dev.evenstep.Limits;
import dev.evenstep.Lobby;
import dev.evenstep.Netplay;
import dev.evenstep.Refusal;
import dev.evenstep.Rules;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What an owner's word is worth: against its stand-in, against a member that comes back, and against the room's limits. */
class OwnersPowersTest {
    private static Lobby lobby(Player<?> player) {
        return player.net().lobby().orElseThrow();
    }

    private static List<Integer> seats(Player<?> player) {
        return player.net().me().orElseThrow().seats();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aStandInHasNoneOfTheOwnersPowersButStarting(boolean spectates) {
        var room = Simulation.of(Toy.HELD).players(4).freeSeats(3).onServer().lobby();
        Player<Toy> owner = room.player(0);
        var heard = new RecordedEvents();
        Player<Toy> guest =
                room.join(m -> (spectates ? m.options().spectate(Duration.ZERO) : m.options()).events(heard));
        room.runFor(ofSeconds(1));
        owner.net().ready(true);
        guest.net().ready(true);
        room.runFor(ofSeconds(1));
        Rules rules = lobby(owner).rules();
        owner.freeze(ofSeconds(8));
        room.runUntil(guest.net()::isOwner);

        guest.net().kick(owner.id());
        guest.net().assign(owner.id(), List.of());
        guest.net().access(Lobby.Access.LOCKED);
        guest.net().rules(rules.withSeats(2));
        guest.net().ownerSetup(Bytes.of((byte) 1));
        guest.net().start();
        room.runFor(ofSeconds(12));

        assertThat(heard.refusals).hasSize(5).containsOnly(Refusal.Reason.NOT_ALLOWED);
        assertThat(owner.isPlaying()).isTrue();
        assertThat(owner.net().isOwner()).isTrue();
        assertThat(seats(owner)).containsExactly(0);
        assertThat(lobby(owner).access()).isEqualTo(Lobby.Access.PRIVATE);
        assertThat(owner.net().setup().rules()).isEqualTo(rules);
    }

    @Test
    void aStandInOwnsTheRoomOnceTheOwnerIsGoneForGood() {
        var room = Simulation.of(Toy.HELD).players(2).onServer().lobby();
        room.player(0).vanish();
        room.runUntil(() -> lobby(room.player(1)).members().size() == 1);

        room.player(1).net().access(Lobby.Access.LOCKED);
        room.runFor(ofSeconds(1));

        assertThat(lobby(room.player(1)).access()).isEqualTo(Lobby.Access.LOCKED);
    }

    @Test
    void aBenchedPlayerThatRestartsIsStillBenched() {
        var room = Simulation.of(Toy.HELD).players(2).onServer().lobby();
        Player<Toy> benched = room.player(1);
        room.player(0).net().assign(benched.id(), List.of());
        room.player(0).net().access(Lobby.Access.LOCKED);
        room.runFor(ofSeconds(1));

        benched.crash();
        benched.restart();
        room.runFor(ofSeconds(3));

        assertThat(benched.net().phase()).isEqualTo(Netplay.Phase.LOBBY);
        assertThat(seats(benched)).isEmpty();
    }

    @Test
    void aKickOutlastsARestartAndAMoveOfTheRoom() {
        var room = Simulation.of(Toy.HELD).players(2).onServer().lobby();
        Player<Toy> kicked = room.player(1);
        room.player(0).net().kick(kicked.id());
        room.runFor(ofSeconds(1));
        assertThat(room.moveRoom(Duration.ofMillis(100))).isTrue();
        room.runFor(ofSeconds(2));

        kicked.restart();
        room.runFor(ofSeconds(2));

        assertThat(kicked.net().refusal().map(Refusal::reason)).contains(Refusal.Reason.KICKED);
        assertThat(lobby(room.player(0)).members()).hasSize(1);
    }

    @Test
    void theSeatOfAKickedPlayerStaysEmptyUntilAnAuthoritativeMatchEnds() {
        var heard = new RecordedEvents();
        var match = Simulation.of(Walkers.TYPE)
                .players(3)
                .onServer()
                .rules(r -> r.withTickLimit(900))
                .player(0, m -> m.options().events(heard))
                .start();
        Player<Walkers> owner = match.player(0);
        Player<Walkers> accomplice = match.join(m -> m.options().spectate(Duration.ZERO));
        match.runUntil(accomplice::isPlaying);

        owner.net().kick(match.player(2).id());
        owner.net().assign(accomplice.id(), List.of(2));
        match.runFor(ofSeconds(1));
        Player<Walkers> newcomer = match.join(m -> {});
        match.runFor(ofSeconds(2));

        assertThat(heard.refusals).containsExactly(Refusal.Reason.NOT_ALLOWED);
        assertThat(accomplice.game().secrets).containsOnly(0);
        assertThat(newcomer.net().refusal().map(Refusal::reason)).contains(Refusal.Reason.ROOM_FULL);
        match.runToEnd();
        owner.net().assign(accomplice.id(), List.of(2));
        match.runFor(ofSeconds(1));
        assertThat(seats(accomplice)).containsExactly(2);
    }

    @Test
    void assigningCannotPassTheLimitOnSpectators() {
        var heard = new RecordedEvents();
        var room = Simulation.of(Toy.HELD)
                .players(3)
                .onServer()
                .rules(r -> r.withSpectators(1))
                .player(0, m -> m.options().events(heard))
                .lobby();
        Netplay<Toy> owner = room.player(0).net();

        owner.assign(room.player(1).id(), List.of());
        owner.assign(room.player(2).id(), List.of());
        // A swap makes no more spectators.
        owner.assign(room.player(1).id(), List.of(2));
        owner.rules(lobby(room.player(0)).rules().withSpectators(0));
        room.runFor(ofSeconds(1));

        assertThat(heard.refusals).containsExactly(Refusal.Reason.BAD_RULES, Refusal.Reason.BAD_RULES);
        assertThat(room.players())
                .extracting(OwnersPowersTest::seats)
                .containsExactly(List.of(0), List.of(2), List.of());
    }

    @Test
    void assigningCannotPassTheLimitOnSetupBytes() {
        var heard = new RecordedEvents();
        var room = Simulation.of(Walkers.TYPE)
                .players(20)
                .freeSeats(3)
                .onServer()
                .player(0, m -> m.options().seats(16).events(heard))
                .player(1, m -> m.options().seatSetup(Bytes.of(new byte[1000])))
                .lobby();
        Netplay<Walkers> owner = room.player(0).net();
        List<Integer> all = seats(room.player(0));
        owner.assign(room.player(0).id(), List.of(0));
        owner.seatSetup(Bytes.of(new byte[Limits.SETUP_BYTES]));
        room.runFor(ofSeconds(5));

        owner.assign(room.player(0).id(), all);
        room.runFor(ofSeconds(1));

        assertThat(heard.refusals).containsExactly(Refusal.Reason.BAD_RULES);
        assertThat(seats(room.player(0))).containsExactly(0);
    }
}
