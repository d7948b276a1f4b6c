package dev.evenstep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Ending;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Mode;
import dev.evenstep.Netplay;
import dev.evenstep.Options;
import dev.evenstep.RoomCode;
import dev.evenstep.Rules;
import dev.evenstep.games.counter.Counter;
import dev.evenstep.games.football.Football;
import dev.evenstep.net.Evenstep;
import dev.evenstep.net.Home;
import dev.evenstep.net.Invite;
import dev.evenstep.net.Network;
import dev.evenstep.net.ServerAddress;
import dev.evenstep.server.admin.AdminClient;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The process that has a room is killed with SIGKILL, and its players play on to one hash. They are in this JVM, which times their pause. */
class KilledRoomsTest extends Deployment {
    private static final int TICKS = 600;

    private final List<Netplay<?>> players = new ArrayList<>();

    @AfterEach
    void leave() {
        players.forEach(Netplay::close);
    }

    private Network network() {
        return Network.defaults().withHome(Home.at(folder.resolve("player" + players.size())));
    }

    private <G extends Game> Netplay<G> join(Invite invite, GameType<G> type, Options options) {
        Netplay<G> player = Evenstep.join(invite, type, type.bot(), options, network());
        players.add(player);
        return player;
    }

    private <G extends Game> List<Netplay<G>> duel(Served server, GameType<G> type, Mode mode) throws Exception {
        Rules rules = type.rules()
                .withSeats(2)
                .withMode(mode)
                .withCountdown(Duration.ZERO)
                .withTickLimit(TICKS);
        Invite invite =
                Evenstep.createEmpty(ServerAddress.parse(server.address()), "", "", type.info(), rules, network());
        return List.of(join(invite, type, new Options()), join(invite, type, new Options()));
    }

    private void playUntil(Callable<Boolean> done) throws Exception {
        while (!done.call()) {
            players.forEach(Netplay::update);
            assertThat(players)
                    .allSatisfy(player -> assertThat(player.refusal()).isEmpty());
            Thread.sleep(8);
        }
    }

    /** Plays until each has been seen to reconnect and has then run on, and prints how long that has taken since {@code since}. */
    private void awaitPlay(String what, long since) throws Exception {
        playUntil(() -> players.stream().allMatch(Netplay::isReconnecting));
        Map<Netplay<?>, Integer> stoodAt = new HashMap<>();
        playUntil(() -> {
            players.stream().filter(Netplay::isReconnecting).forEach(player -> stoodAt.put(player, player.tick()));
            return players.stream()
                    .allMatch(player -> !player.isReconnecting() && player.tick() > stoodAt.getOrDefault(player, 0));
        });
        System.out.println(
                "Play resumed " + Duration.ofNanos(System.nanoTime() - since).toMillis() + " ms after " + what);
    }

    private void assertEndAlike(List<? extends Netplay<?>> members) throws Exception {
        playUntil(() -> members.stream().allMatch(member -> member.ending().isPresent()));
        Ending ending = members.get(0).ending().orElseThrow();
        assertThat(List.of(ending.reason(), ending.tick()))
                .as(ending.message())
                .containsExactly(Ending.Reason.TICK_LIMIT, TICKS);
        assertThat(members).allSatisfy(member -> assertThat(member.ending()).contains(ending));
    }

    @Test
    void aLoneServerThatIsDownForTwentySecondsCarriesOnAMatchInEachMode() throws Exception {
        Served server = served("server", evenstep("serve --bind 127.0.0.1 --port 0 --bundled-games"));
        var duels = List.of(
                duel(server, Counter.TYPE, Mode.ROLLBACK),
                duel(server, Counter.TYPE, Mode.LOCKSTEP),
                duel(server, Counter.TYPE, Mode.AUTHORITATIVE),
                duel(server, Football.TYPE, Mode.ELECTED));
        playUntil(() -> players.stream().allMatch(player -> player.tick() > 60));

        server.program().kill();
        long killed = System.nanoTime();
        playUntil(() -> System.nanoTime() - killed > Duration.ofSeconds(20).toNanos());
        Program again = start(
                "server",
                evenstep("serve --bind 127.0.0.1 --bundled-games --port "
                        + ServerAddress.parse(server.address()).port()));
        again.awaitEvent("listening");

        awaitPlay("the server's return", System.nanoTime());
        for (var duel : duels) {
            assertEndAlike(duel);
        }
    }

    @Test
    void theRoomsOfOneNodeOfThreeGoOnAtTheOthersWhereOldInvitesLead() throws Exception {
        String nats = startNats();
        List<Served> nodes = new ArrayList<>();
        for (String name : List.of("a", "b", "c")) {
            nodes.add(serve(name, "cluster.nats = '" + nats + "'"));
        }
        for (Served node : nodes) {
            Program.await(() -> node.status().get("nodes").asInt() == 3);
        }
        var duel = duel(nodes.get(0), Counter.TYPE, Mode.ROLLBACK);
        playUntil(() -> duel.stream()
                .allMatch(player -> player.tick() > 30 && player.backup().isPresent()));
        Served victim = null;
        for (Served node : nodes) {
            victim = node.status().get("rooms").asInt() == 1 ? node : victim;
        }
        var code = new RoomCode(new AdminClient(Home.at(victim.home()))
                .get("rooms")
                .get(0)
                .get("code")
                .asText());
        nodes.remove(victim);
        nodes.removeIf(node -> duel.get(0).backup().orElseThrow().equals(node.address()));

        victim.program().kill();

        awaitPlay("a node's death", System.nanoTime());
        Served bystander = nodes.get(0);
        playUntil(() -> bystander.events("node-lost") > 0);
        Netplay<Counter> spectator = join(
                ServerAddress.parse(bystander.address()).invite(code),
                Counter.TYPE,
                new Options().spectate(Duration.ZERO));
        assertEndAlike(List.of(duel.get(0), duel.get(1), spectator));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aHostingPlayersMatchGoesOnAtItsFallbackOrElseAtAGuest(boolean withFallback) throws Exception {
        String fallback = withFallback ? " --fallback " + serve("server", "").address() : "";
        Program host = start(
                "host",
                evenstep("host counter --players 3 --bot --bind 127.0.0.1 --port 0 --ticks " + TICKS + fallback));
        Invite invite = Invite.parse(host.invite());
        var guests = List.of(
                join(invite, Counter.TYPE, new Options().direct(!withFallback)),
                join(invite, Counter.TYPE, new Options()));
        playUntil(() -> guests.stream()
                .allMatch(guest -> guest.tick() > 60 && guest.backup().isPresent()));
        assertThat(host.awaitEvent("backup").get("address").asText())
                .isEqualTo(guests.get(1).backup().orElseThrow());

        host.kill();

        awaitPlay(
                withFallback ? "the death of a host with a fallback" : "the death of a host with a successor",
                System.nanoTime());
        assertEndAlike(guests);
    }

    @Test
    void aGuestThatDiesWithItsHostFindsItsSeatAtTheFallbackByTheOldInvite() throws Exception {
        String fallback = serve("server", "").address();
        Program host = start(
                "host",
                evenstep("host counter --players 4 --bot --bind 127.0.0.1 --port 0 --ticks " + TICKS + " --fallback "
                        + fallback));
        Invite invite = Invite.parse(host.invite());
        var others = List.of(join(invite, Counter.TYPE, new Options()), join(invite, Counter.TYPE, new Options()));
        Program guest = start("guest", evenstep("join --bot " + invite));
        guest.awaitEvent("backup");
        playUntil(() -> others.stream().allMatch(other -> other.tick() > 60));

        guest.kill();
        host.kill();
        Program again = start("guest", evenstep("join --bot " + invite));

        assertEndAlike(others);
        assertThat(again.awaitEvent("ended").get("tick").asInt()).isEqualTo(TICKS);
        assertThat(again.awaitEvent("invite").get("invite").asText())
                .contains(ServerAddress.parse(fallback).location());
    }
}
