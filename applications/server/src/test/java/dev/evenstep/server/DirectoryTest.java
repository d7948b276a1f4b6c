package dev.evenstep.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.evenstep.GameType;
import dev.evenstep.Listing;
import dev.evenstep.Lobby;
import dev.evenstep.Netplay;
import dev.evenstep.Options;
import dev.evenstep.Refusal.Reason;
import dev.evenstep.RoomCode;
import dev.evenstep.Rules;
import dev.evenstep.Stats;
import dev.evenstep.net.Evenstep;
import dev.evenstep.net.Invite;
import dev.evenstep.net.RefusedException;
import dev.evenstep.net.connect.LoadTestGuests;
import dev.evenstep.protocol.Credentials;
import dev.evenstep.protocol.Message;
import dev.evenstep.protocol.Message.Hello;
import dev.evenstep.protocol.Message.Refused;
import dev.evenstep.protocol.Message.Resume;
import dev.evenstep.protocol.Message.Welcome;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DirectoryTest extends ClusterFixture {
    private Invite create(Site at, GameType<?> type, Rules rules) throws RefusedException {
        return Evenstep.createEmpty(at.address(), "", "", type.info(), rules, network("creator"));
    }

    private static Reason reason(Message answer) {
        return ((Refused) answer).refusal().reason();
    }

    @Test
    void roomsSpreadOverTheNodesAndAnyNodeTakesAnyCode() throws Exception {
        threeNodes(List.of(), "rooms.empty_seconds = 90");
        Site a = sites.get(0);
        var codes = new HashSet<RoomCode>();
        try (var crowd = new LoadTestGuests(a.address(), network("crowd"))) {
            for (int i = 0; i < 30; i++) {
                codes.add(crowd.create(MOVER.info(), RULES, "", "").code());
            }
        }

        assertThat(codes).hasSize(30);
        for (Site site : sites) {
            assertThat(site.count("rooms")).isBetween(8, 12);
            until(() -> site.get("rooms").size() == 30);
        }
        Site c = sites.get(2);
        RoomCode code = c.open(MOVER, RULES.withTickLimit(30));
        assertThat(a.answer(ask(code))).isEqualTo(c.redirect());
        assertThat(Evenstep.ask(a.address().invite(code), network("asker"))).isEqualTo(MOVER.info());
        var both = duel(code, a, sites.get(1));
        assertAgree(both, 30);
        assertThat(both.get(0).stats().path()).isEqualTo(Stats.Path.UDP);
        assertThat(a.locate(code)).isEqualTo(c.name());
        assertThatThrownBy(() -> a.post("close", Map.of("room", code.text())))
                .hasMessageContaining("is on the node " + c.name());
        c.post("close", Map.of("room", code.text()));
        until(() -> a.locate(code).isEmpty());
        assertThat(reason(a.answer(ask(code)))).isEqualTo(Reason.NO_SUCH_ROOM);
    }

    @Test
    void aNodeClaimsMoreCodesAsItUsesThem() throws Exception {
        startNats();
        Site site = node(List.of());
        var codes = new HashSet<RoomCode>();

        for (int i = 0; i < 110; i++) {
            codes.add(site.open(MOVER, RULES));
        }

        assertThat(codes).hasSize(110);
    }

    @Test
    void onlyTheKeyThatWasVouchedForIsAccepted() throws Exception {
        startNats();
        Site a = node(List.of());
        Site astray = node(
                List.of(MOVER), "cluster.advertise = 'localhost:" + a.address().port() + "'");
        until(() -> a.count("nodes") == 2);

        assertThatThrownBy(() -> create(a, MOVER, RULES))
                .isInstanceOfSatisfying(
                        RefusedException.class,
                        e -> assertThat(e.refusal().reason()).isEqualTo(Reason.WRONG_KEY))
                .hasMessageContaining(astray.name());
    }

    @Test
    void roomsAreStillCreatedWhileTheLeastLoadedNodeIsOutOfPlayersReach() throws Exception {
        startNats();
        Site a = node(List.of());
        node(List.of(), "cluster.advertise = 'localhost:" + a.address().port() + "'");
        until(() -> a.count("nodes") == 2);

        for (int i = 0; i < 4; i++) {
            assertThat(a.locate(create(a, MOVER, RULES).code())).isEqualTo(a.name());
        }

        until(() -> log.stream().anyMatch(line -> line.contains("redirected")));
    }

    @Test
    void nodesThatAdvertiseOneAddressSaySo() throws Exception {
        startNats();
        Site a = node(List.of());

        node(List.of(), "cluster.advertise = '" + a.name() + "'");

        until(() -> log.stream()
                        .filter(line -> line.contains("Another node advertises " + a.name()))
                        .count()
                == 2);
    }

    @Test
    void aNodeThatIsFullOrLacksTheGameIsNotChosen() throws Exception {
        startNats();
        Site bare = node(List.of());
        Site small = node(List.of(MOVER), "limits.rooms = 1");
        Site large = node(List.of(MOVER));
        untilAcquainted();

        for (int i = 0; i < 6; i++) {
            assertThat(create(bare, MOVER, RULES).server()).isEqualTo(bare.address());
        }

        assertThat(List.of(bare.count("rooms"), small.count("rooms"), large.count("rooms")))
                .containsExactly(0, 1, 5);
    }

    @Test
    void listedRoomsAndLimitsOnGuessingCoverTheCluster() throws Exception {
        threeNodes(List.of(), "limits.wrong_codes_per_minute_per_address = 3");
        Site a = sites.get(0);
        Site c = sites.get(2);
        RoomCode listed = c.open(MOVER, RULES);
        RoomCode secret = c.open(MOVER, RULES);
        enter(c, listed).access(Lobby.Access.LISTED);
        Hello member = new Hello(
                secret,
                MOVER.info(),
                "",
                List.of(""),
                OptionalInt.empty(),
                hello(secret, "").token(),
                Credentials.NONE,
                false);
        try (RawWebSocket inside = new RawWebSocket(c.address().port()).send(member)) {
            inside.next(Welcome.class);
            until(() -> !Evenstep.browse(a.address(), MOVER, network("browser")).isEmpty());
            assertThat(Evenstep.browse(a.address(), network("browser")))
                    .extracting(Listing::code)
                    .containsExactly(listed);
            assertThat(Evenstep.browse(a.address(), SUM, network("browser"))).isEmpty();
            for (int i = 0; i < 5; i++) {
                assertThat(Evenstep.ask(a.address().invite(secret), network("friend")))
                        .isEqualTo(MOVER.info());
            }

            for (int i = 0; i < 3; i++) {
                assertThat(reason(c.answer(ask(otherThan(secret))))).isEqualTo(Reason.NO_SUCH_ROOM);
            }

            // A right code spends nothing, so only the other node's guesses can have it refused.
            until(() -> a.answer(ask(secret)) instanceof Refused);
            assertThat(reason(a.answer(ask(secret)))).isEqualTo(Reason.RATE_LIMITED);
            assertThat(reason(a.answer(ask(otherThan(secret))))).isEqualTo(Reason.RATE_LIMITED);
            until(() -> a.answer(ask(secret, member.token())).equals(c.redirect()));
            assertThat(a.answer(new Resume(secret, member.token(), 0, 0, 0, 0))).isEqualTo(c.redirect());
            assertThat(a.answer(new Resume(secret, hello(secret, "").token(), 0, 0, 0, 0)))
                    .isEqualTo(a.answer(new Resume(otherThan(secret), member.token(), 0, 0, 0, 0)));
        }
        Netplay<Sum> quick = Evenstep.quickJoin(
                        a.address(), MOVER, (game, input) -> {}, new Options(), network("quick"))
                .netplay();
        players.add(quick);
        until(() -> quick.tick() > 0);
    }

    @Test
    void aKilledNodesRoomGoesOnAtAnotherWhereItsCodeThenLeads() throws Exception {
        startNats();
        Site a = node(List.of());
        Site b = node(List.of());
        Process process = mortalNode();
        Site doomed = sites.get(2);
        untilAcquainted();
        RoomCode code = doomed.open(MOVER, RULES);
        var both = duel(code, a, doomed);
        assertThat(b.locate(code)).isEqualTo(doomed.name());

        until(() -> both.stream().allMatch(player -> player.backup().isPresent()));
        int killedAt = both.get(0).tick();

        process.destroyForcibly();

        until(() -> both.stream().allMatch(player -> player.tick() > killedAt + 120));
        assertThat(both).allSatisfy(player -> assertThat(player.ending()).isEmpty());
        until(() -> b.count("nodes") == 2);
        Site successor = a.count("rooms") == 1 ? a : b;
        until(() -> a.locate(code).equals(successor.name()) && b.locate(code).equals(successor.name()));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void matchesGoOnWhileNatsIsDownAndTheDirectoryHeals(boolean keepsItsData) throws Exception {
        threeNodes(List.of());
        Site a = sites.get(0);
        Site b = sites.get(1);
        Site c = sites.get(2);
        RoomCode running = a.open(MOVER, RULES);
        RoomCode closed = a.open(MOVER, RULES);
        var both = duel(running, b, c);
        until(() -> !c.locate(closed).isEmpty());

        signalNats(keepsItsData ? "STOP" : "KILL");
        until(() -> !a.hasNats() && !b.hasNats() && !c.hasNats());
        // For longer than a silent node is thought alive.
        play(both, 330);
        RoomCode meanwhile = create(b, MOVER, RULES.withTickLimit(20)).code();
        assertAgree(duel(meanwhile, c, a), 20);
        assertThat(c.answer(ask(running))).isEqualTo(a.redirect());
        a.post("close", Map.of("room", closed.text()));
        assertThat(c.locate(meanwhile)).isEmpty();
        if (keepsItsData) {
            signalNats("CONT");
        } else {
            startNats();
        }

        untilAcquainted();
        until(() -> c.locate(meanwhile).equals(b.name()) && c.locate(closed).isEmpty());
        Site newcomer = node(List.of());
        until(() -> newcomer.locate(running).equals(a.name())
                && newcomer.locate(meanwhile).equals(b.name()));
        assertThat(newcomer.locate(closed)).isEmpty();
        play(both, 30);
    }

    @Test
    void aNodeSaysWhyItCannotReachNatsAndJoinsOnceItCan() throws Exception {
        Site early = node(List.of());
        assertThat(early.get("status").get("nats").asText())
                .endsWith(natsPort + " is out of reach: it does not answer.");
        assertThatThrownBy(() -> create(early, MOVER, RULES)).hasMessageContaining("cannot get a new code");

        startNats("--name", "plain");
        untilLogged("run it with --jetstream");
        nats.destroyForcibly().waitFor();
        startNats();
        until(early::hasNats);

        assertThat(early.locate(create(early, MOVER, RULES).code())).isEqualTo(early.name());
        Site stranger = node(List.of(), "cluster.nats = 'nats://node:not-" + PASSWORD + "@127.0.0.1:" + natsPort + "'");
        assertThat(stranger.get("status").get("nats").asText())
                .contains("credentials")
                .doesNotContain(PASSWORD);
    }

    @Test
    void natsIsReachedOverTlsOnlyWithItsAuthority() throws Exception {
        Process openssl = new ProcessBuilder(
                        ("openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=nats"
                                        + " -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem")
                                .split(" "))
                .directory(folder.toFile())
                .start();
        assertThat(openssl.waitFor()).isZero();
        startNats(Stream.concat(
                        jetStream().stream(),
                        Stream.of("--tls", "--tlscert", folder + "/cert.pem", "--tlskey", folder + "/key.pem"))
                .toArray(String[]::new));
        String url = "cluster.nats = 'tls://node:" + PASSWORD + "@127.0.0.1:" + natsPort + "'";

        assertThat(node(List.of(), url, "cluster.ca_file = '../cert.pem'").hasNats())
                .isTrue();
        Site doubter = node(List.of(), url);
        until(() -> doubter.get("status").get("nats").asText().contains("TLS fails"));
    }
}
