package dev.evenstep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Effect;
import dev.evenstep.Events;
import dev.evenstep.Netplay;
import dev.evenstep.Options;
import dev.evenstep.Stats;
import dev.evenstep.client.Client;
import dev.evenstep.games.football.Football;
import dev.evenstep.games.football.Team;
import dev.evenstep.net.Evenstep;
import dev.evenstep.net.Home;
import dev.evenstep.net.Invite;
import dev.evenstep.net.Network;
import dev.evenstep.net.ServerAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Football in a real server's room. The server does not have the game. */
@Tag("system")
@Timeout(200)
class ElectedTest {
    @TempDir
    Path folder;

    private final List<Netplay<Football>> members = new ArrayList<>();
    private final Map<Netplay<Football>, List<Integer>> authorities = new HashMap<>();
    private final Map<Netplay<Football>, List<Long>> goals = new HashMap<>();
    private Program server;
    private String address;

    @BeforeEach
    void serve() throws Exception {
        server = new Program(folder.resolve("server"), "serve", "--json", "--bind", "127.0.0.1", "--port", 0);
        address = server.awaitEvent("listening").get("address").asText();
    }

    @AfterEach
    void stop() {
        members.forEach(Netplay::close);
        server.close();
    }

    private Network network() {
        return Network.defaults().withHome(Home.at(folder.resolve("member" + members.size())));
    }

    private Netplay<Football> join(Invite invite, Options options) {
        var watched = new ArrayList<Integer>();
        var scored = new ArrayList<Long>();
        Netplay<Football> member = Evenstep.join(
                invite,
                Football.TYPE,
                Football.TYPE.bot(),
                options.events(new Events() {
                    @Override
                    public void authority(int memberId, int tick) {
                        watched.add(memberId);
                    }

                    @Override
                    public void confirmed(Effect effect) {
                        if (effect.kind() == Football.GOAL) {
                            scored.add(effect.value());
                        }
                    }
                }),
                network());
        authorities.put(member, watched);
        goals.put(member, scored);
        members.add(member);
        until(members, () -> member.me().isPresent());
        return member;
    }

    private static void until(List<Netplay<Football>> running, BooleanSupplier done) {
        while (!done.getAsBoolean()) {
            assertThat(Thread.interrupted()).as("out of time").isFalse();
            running.forEach(Netplay::update);
            LockSupport.parkNanos(4_000_000);
        }
    }

    private static int score(Netplay<Football> member) {
        return member.game().score(Team.RED) + member.game().score(Team.BLUE);
    }

    /** A member claims in the frame in which it hears of the start, before it reads any other's claim. */
    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void aForcedRaceLeavesOneAuthorityAndAGoalIsScored(int first) throws Exception {
        Invite invite = Evenstep.createEmpty(
                ServerAddress.parse(address),
                "",
                "",
                Football.TYPE.info(),
                Football.TYPE.rules().withSeats(3),
                network());
        Netplay<Football> winner = join(invite, new Options().simulate(true).autoStart(false));
        Netplay<Football> loser = join(invite, new Options().simulate(true).autoStart(false));
        Netplay<Football> spectator = join(invite, new Options().spectate(Duration.ZERO));
        winner.ready(true);
        loser.ready(true);
        until(members, () -> winner.lobby().orElseThrow().allReady());

        winner.start();
        until(
                List.of(members.get(first), spectator),
                () -> spectator.authority().isPresent());
        until(members, () -> {
            assertThat(spectator.authority())
                    .as("the loser's stop does not blank the spectator")
                    .isPresent();
            return members.stream()
                    .allMatch(member -> score(member) == 1 && goals.get(member).size() == 1);
        });

        assertThat(authorities.get(winner)).containsExactly(1);
        assertThat(authorities.get(loser)).containsExactly(2, 1);
        assertThat(authorities.get(spectator)).isEqualTo(first == 0 ? List.of(1) : List.of(2, 1));

        // The loser sends its input alone, which is a few bytes a packet. A view would be dozens.
        Stats.Traffic sent = loser.stats().traffic();
        assertThat(sent.sentBytes() / sent.sentPackets()).isLessThan(50);
        assertThat(sent.sentBytes()).isLessThan(winner.stats().traffic().sentBytes() / 2);

        loser.simulate(true);
        until(members, () -> authorities.get(loser).size() == 4);
        assertThat(authorities.get(loser)).containsExactly(2, 1, 2, 1);

        Netplay<Football> late = join(invite, new Options().simulate(true));
        until(members, () -> authorities.get(late).size() == 2);
        assertThat(authorities.get(late)).containsExactly(4, 1);
        assertThat(authorities.get(winner)).containsExactly(1);
    }

    @Test
    void playGoesOnWithTheScoreIntactWhenTheAuthoritysProcessIsKilled() throws Exception {
        try (var host = new Program(
                folder.resolve("host"), "host", "football", "--server", address, "--players", 3, "--bot", "--json")) {
            Invite invite = Invite.parse(host.invite());
            Netplay<Football> successor = join(invite, new Options());
            Netplay<Football> other = join(invite, new Options());
            until(members, () -> goals.get(other).size() == 1 && other.game().phase() == Football.Phase.KICK_OFF);
            assertThat(host.awaitEvent("authority").get("seat").asInt()).isZero();

            host.kill();
            var ticksWithoutAView = new AtomicInteger();
            var client = (Client<Football>) other;
            var newest = new AtomicInteger(client.session().confirmed());
            until(members, () -> {
                ticksWithoutAView.accumulateAndGet(
                        client.session().confirmed()
                                - newest.getAndSet(client.session().confirmed()),
                        Math::max);
                return authorities.get(other).size() == 2 && goals.get(other).size() == 2 && score(other) == 2;
            });

            System.out.println("The views skipped " + ticksWithoutAView + " ticks of the room's clock.");
            assertThat(ticksWithoutAView.get()).isBetween(60, 3 * Football.TICK_RATE);
            assertThat(other.authority().orElseThrow().id())
                    .isEqualTo(successor.me().orElseThrow().id());
            assertThat(goals.get(other).stream().map(Football::goalNumber)).containsExactly(1, 2);
            assertThat(goals.get(other))
                    .filteredOn(goal -> Football.goalTeam(goal) == Team.RED)
                    .hasSize(other.game().score(Team.RED));
        }
    }
}
