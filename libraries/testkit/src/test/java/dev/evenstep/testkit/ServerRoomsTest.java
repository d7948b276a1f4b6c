package dev.evenstep.testkit;

import static dev.evenstep.testkit.Checks.finishesInSync;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Lobby;
import dev.evenstep.Netplay;
import dev.evenstep.Refusal;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Rooms that outlive any of their players. */
class ServerRoomsTest {
    private static Plan<Toy> room(int seats) {
        return Simulation.of(Toy.HELD)
                .players(seats)
                .link(Profile.WIFI)
                .onServer()
                .rules(r -> r.withTickLimit(900));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5})
    void lastSeatGoesToOneOfEight(int seed) {
        var room = room(2).freeSeats(1).seed(seed).lobby();
        List<Player<Toy>> racers =
                Stream.generate(() -> room.join(m -> {})).limit(8).toList();
        room.runFor(ofSeconds(5));

        assertThat(racers)
                .filteredOn(racer -> racer.net().phase() == Netplay.Phase.LOBBY)
                .hasSize(1);
        assertThat(racers.stream()
                        .flatMap(racer -> racer.net().refusal().stream())
                        .map(Refusal::reason))
                .hasSize(7)
                .containsOnly(Refusal.Reason.ROOM_FULL);
    }

    @Test
    void leaveAtStartGivesOneAgreedRoster() {
        var rosters = new HashSet<Boolean>();
        // Around the owner's request to start, and then around the first tick.
        for (int base : new int[] {200, 3200}) {
            for (int offset = -200; offset <= 200; offset += 20) {
                var match =
                        room(3).rules(r -> r.withTickLimit(120)).seed(offset).lobby();
                match.runFor(ofSeconds(1));
                match.players().forEach(player -> player.net().ready(true));
                match.runUntil(() -> match.player(0).net().lobby().orElseThrow().canStart());
                for (int millis = 0; millis <= 4000; millis += 20) {
                    if (millis == base + offset) {
                        match.player(2).net().close();
                    }
                    if (millis == 200) {
                        match.player(0).net().start();
                    }
                    match.runFor(ofMillis(20));
                }
                match.runUntil(() -> match.players().subList(0, 2).stream()
                        .allMatch(player ->
                                player.net().lobby().orElseThrow().members().size() == 2));
                boolean began = match.player(0).isInMatch();
                rosters.add(began);
                assertThat(match.player(1).isInMatch()).isEqualTo(began);
                assertThat(match.player(1).net().lobby().orElseThrow().players())
                        .isEqualTo(match.player(0).net().lobby().orElseThrow().players())
                        .endsWith("");
                if (began) {
                    match.runToEnd();
                    assertThat(match.player(1).net().setup())
                            .isEqualTo(match.player(0).net().setup());
                    assertThat(match.player(1).awaySince(2))
                            .isPresent()
                            .isEqualTo(match.player(0).awaySince(2));
                    assertThat(match.player(1).ending())
                            .isEqualTo(match.player(0).ending());
                }
            }
        }

        assertThat(rosters).containsExactlyInAnyOrder(true, false);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void ownerLeavesInTheLobbyAndThenInAMatch(boolean silently) {
        var match = room(4).lobby();
        Consumer<Player<Toy>> death = silently ? Player::vanish : Player::crash;
        death.accept(match.player(0));
        match.runFor(ofSeconds(3));
        assertThat(match.player(1).net().isOwner()).isTrue();

        match.runUntil(
                () -> match.player(1).net().lobby().orElseThrow().members().size() == 3);
        Player<Toy> newcomer = match.join(m -> {});
        match.startMatch();
        match.runUntilTick(200);
        death.accept(match.player(1));
        match.runFor(ofSeconds(3));
        assertThat(match.player(2).net().isOwner()).isTrue();

        Player<Toy> spectator = match.join(m -> m.options().spectate(Duration.ZERO));
        match.runUntil(spectator::isPlaying);
        match.runToEnd();
        assertThat(List.of(match.player(2), newcomer, spectator))
                .extracting(Player::ending)
                .containsOnly(match.player(3).ending());
    }

    @Test
    void anOwnerThatComesBackIsTheOwnerAgain() {
        var room = room(2).lobby();
        room.player(0).outage(ofSeconds(5), Direction.BOTH);
        room.runFor(ofSeconds(4));
        assertThat(room.player(1).net().isOwner()).isTrue();
        room.runFor(ofSeconds(6));

        assertThat(room.players()).extracting(player -> player.net().isOwner()).containsExactly(true, false);
    }

    @Test
    void aLockedRoomTakesOnlyItsOwnMembersBack() {
        var match = room(3).freeSeats(1).start();
        match.player(0).net().access(Lobby.Access.LOCKED);
        match.runUntilTick(100);
        match.player(1).crash();
        match.player(1).restart();
        Player<Toy> stranger = match.join(m -> {});
        match.runFor(ofSeconds(3));

        assertThat(stranger.net().refusal().orElseThrow().reason()).isEqualTo(Refusal.Reason.ROOM_LOCKED);
        assertThat(match.player(1).isPlaying()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 3})
    void aServerWithTheGameRepairsADuelAndOutvotesAMajority(int seats) {
        var heard = new RecordedEvents();
        var plan = room(seats).onServerWithGame().player(0, m -> m.options().events(heard));
        IntStream.range(1, seats).forEach(i -> plan.player(i, m -> m.forked(Toy.flippingABitOn(400))));
        var match = plan.start();
        finishesInSync(match);

        assertThat(heard.desyncs.stream().map(desync -> desync.blamed().orElseThrow()))
                .hasSize(seats - 1)
                .doesNotContain(match.player(0).id());
        assertThat(match.player(1).files().values().stream().map(file -> new String(file.toArray(), UTF_8)))
                .anyMatch(text -> text.contains("sum: here"));
    }

    @Test
    void aServerWithTheGameHasASnapshotWhenNoPlayerDoes() {
        var match =
                room(2).onServerWithGame().rules(r -> r.withTickLimit(11_000)).start();
        match.runUntilTick(10_000);
        match.players().forEach(Player::crash);
        match.runFor(ofSeconds(5));
        match.players().forEach(Player::restart);
        match.healAndRequireProgress(ofSeconds(3));

        finishesInSync(match);
    }

    @Test
    void aLockedRoomThatEmptiesIsOpenAgain() {
        var room = room(2).lobby();
        room.player(0).net().access(Lobby.Access.LOCKED);
        room.runFor(ofSeconds(1));
        room.players().forEach(player -> player.net().close());
        room.runFor(ofSeconds(1));
        Player<Toy> newcomer = room.join(m -> {});
        room.runFor(ofSeconds(2));

        assertThat(newcomer.net().isOwner()).isTrue();
    }
}
