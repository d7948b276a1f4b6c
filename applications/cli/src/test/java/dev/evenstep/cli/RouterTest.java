package dev.evenstep.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import dev.evenstep.Options;
import dev.evenstep.cli.Household.Place;
import dev.evenstep.cli.Namespace.Command;
import dev.evenstep.games.counter.Counter;
import dev.evenstep.net.Network;
import dev.evenstep.net.lan.PortMappingLease;
import dev.evenstep.session.HostReachability;
import dev.evenstep.session.RoomEntry;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.InetSocketAddress;
import java.net.MulticastSocket;
import java.net.NetworkInterface;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code host --upnp} behind miniupnpd. It needs root. */
@Tag("system")
@Timeout(90)
class RouterTest {
    private Household home;

    @BeforeEach
    void moveIn(@TempDir Path folder) throws IOException {
        home = new Household(folder);
        home.build();
    }

    @AfterEach
    void moveOut() throws IOException {
        home.close();
    }

    private Command host(Place place, Object... more) throws IOException {
        return home.evenstep(
                place,
                Stream.concat(
                                Stream.of(
                                        "host", "counter", "--players", 2, "--ticks", 60, "--bot", "--json", "--upnp"),
                                Stream.of(more))
                        .toArray());
    }

    private static JsonNode mapping(Command host) throws Exception {
        return Run.json(Household.awaitLine(host, "\"mapping\"", 1));
    }

    /** Gives what the host printed. */
    private Run play(Command host, Place place, String invite) throws Exception {
        Run guest = home.evenstep(place, "join", invite, "--bot", "--json").finish();
        assertThat(guest.event("ended").get("path").asText()).isEqualTo("udp");
        Run hosted = host.finish();
        assertThat(hosted.end()).startsWith("60 ").isEqualTo(guest.end());
        assertThat(hosted.status()).isZero();
        assertThat(hosted.err()).isEmpty();
        return hosted;
    }

    private void playsOnAfterSaying(String cause, Command host, Place guest) throws Exception {
        JsonNode mapping = mapping(host);
        assertThat(mapping.get("invite").isNull()).isTrue();
        assertThat(mapping.get("message").asText()).contains(cause).hasLineCount(1);
        assertThat(play(host, guest, host.invite()).events("mapping")).hasSize(1);
    }

    @Test
    void aGuestOutsideJoinsAndTheMappingOfAnHourIsGoneAfterExit() throws Exception {
        Command router = home.upnp("allow");
        Command host = host(Place.HOST);
        String invite = mapping(host).get("invite").asText();

        assertThat(invite).isEqualTo(host.invite().replace(Household.HOST, Household.PUBLIC));
        assertThat(home.mappings()).hasSize(2).allMatch(rule -> rule.contains(Household.HOST + ":7420"));
        assertThat(router.err())
                .content()
                .contains(
                        "protocol TCP for: Evenstep leaseduration=3600",
                        "protocol UDP for: Evenstep leaseduration=3600");
        play(host, Place.OUTSIDE, invite);
        assertThat(home.mappings()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"INT, 130", "TERM, 143"})
    void aSignalDeletesTheMapping(String signal, int status) throws Exception {
        home.upnp("allow");
        Command host = host(Place.HOST);
        mapping(host);
        assertThat(home.mappings()).hasSize(2);

        home.start(
                Place.HOST,
                List.of("sh", "-c", "kill -" + signal + " " + host.process().pid()));
        assertThat(host.finish().status()).isEqualTo(status);
        assertThat(home.mappings()).isEmpty();
    }

    @Test
    void aNeighboursMappingIsAConflictAndStays() throws Exception {
        home.upnp("allow");
        mapping(host(Place.NEIGHBOUR));
        List<String> theirs = home.mappings();

        playsOnAfterSaying("already forwards port 7420", host(Place.HOST), Place.NEIGHBOUR);
        assertThat(home.mappings()).hasSize(2).isEqualTo(theirs);
    }

    @Test
    void aRefusal() throws Exception {
        home.upnp("deny");
        playsOnAfterSaying("the router refused (error 606", host(Place.HOST), Place.NEIGHBOUR);
    }

    @Test
    void aRouterBehindAnother() throws Exception {
        home.run(Place.ROUTER, "ip address flush dev wan");
        home.run(Place.ROUTER, "ip address add 100.64.0.2/24 dev wan");
        home.upnp("allow");
        playsOnAfterSaying("no public address", host(Place.HOST), Place.NEIGHBOUR);
        assertThat(home.mappings()).isEmpty();
    }

    @Test
    void onlyPermanentLeases() throws Exception {
        Household.awaitLine(home.java(Place.ROUTER, OldRouter.class), "ready", 1);
        playsOnAfterSaying("only permanent mappings", host(Place.HOST), Place.NEIGHBOUR);
    }

    @Test
    void noRouter() throws Exception {
        playsOnAfterSaying("no router answered", host(Place.HOST), Place.NEIGHBOUR);
    }

    @Test
    void aHostOnLoopbackSendsNothing() throws Exception {
        Command host = host(Place.HOST, "--bind", "127.0.0.1", "--lan");

        assertThat(Household.awaitLine(host, "\"unannounced\"", 1)).contains("only on 127.0.0.1");
        playsOnAfterSaying("only on 127.0.0.1", host, Place.HOST);
        assertThat(home.packetsSentBy(Place.HOST)).isZero();
    }

    @Test
    void aLeaseIsRenewedOutlastsARestartOfTheRouterAndEndsWithTheJvm() throws Exception {
        Command router = home.upnp("allow");
        Command tenant = home.java(Place.HOST, ShortLease.class);
        Household.awaitLine(tenant, Household.PUBLIC, 4);
        assertThat(home.mappings()).hasSize(2);
        assertThat(router.err()).content().doesNotContain("remove port mapping");

        router.process().destroyForcibly().waitFor();
        home.run(Place.ROUTER, "nft flush chain inet filter prerouting_miniupnpd");
        assertThat(Household.awaitLine(tenant, "could not be renewed", 1)).startsWith("Optional.empty");
        home.upnp("allow");
        Program.await(() -> home.mappings().size() == 2);

        tenant.process().destroy();
        tenant.finish();
        assertThat(home.mappings()).isEmpty();
    }

    @Test
    void aHostKnowsThatItIsAnnouncedAndStillAskingTheRouter() throws Exception {
        home.run(Place.NEIGHBOUR, "ip link set eth0 down");
        Command host = home.java(Place.HOST, Asker.class);
        Command unplugged = home.java(Place.NEIGHBOUR, Asker.class);

        assertThat(Household.awaitLine(host, "asking", 1)).isEqualTo("asking true, announced true");
        assertThat(Household.awaitLine(host, "asking", 2)).isEqualTo("asking false, announced true");
        Household.awaitLine(unplugged, "asking false, announced false", 1);
    }

    /** Hosts with both opt-ins, and prints what its lobby is told whenever that changes. */
    static final class Asker {
        private Asker() {}

        public static void main(String[] args) throws Exception {
            Network network = Network.defaults().withUpnp(true).withLan(true);
            var entered = RoomEntry.host(Counter.TYPE, Counter.TYPE.rules(), 0, false, network)
                    .opener()
                    .open((game, input) -> {}, new Options());
            for (String last = ""; ; Thread.sleep(20)) {
                HostReachability reach = entered.reach().get();
                String line = "asking " + reach.askingRouter() + ", announced " + reach.announced();
                if (!line.equals(last)) {
                    System.out.println(line);
                }
                last = line;
            }
        }
    }

    /** Holds a lease of four seconds, and never closes it. */
    static final class ShortLease {
        private ShortLease() {}

        public static void main(String[] args) throws InterruptedException {
            new PortMappingLease(
                            new InetSocketAddress(7420),
                            Duration.ofSeconds(4),
                            (host, line) -> System.out.println(host + line))
                    .start();
            Thread.currentThread().join();
        }
    }

    /** Answers every lease with error 725, which miniupnpd cannot be made to. One page is its answer to all else. */
    static final class OldRouter {
        private static final String PAGE = """
                <root><service><serviceType>urn:schemas-upnp-org:service:WANPPPConnection:1</serviceType>
                <controlURL>control</controlURL></service><errorCode>%d</errorCode><GetExternalIPAddressResponse>
                <NewExternalIPAddress>%s</NewExternalIPAddress></GetExternalIPAddressResponse></root>
                """;

        private OldRouter() {}

        public static void main(String[] args) throws IOException {
            var server = HttpServer.create(new InetSocketAddress(Household.ROUTER, 80), 0);
            server.createContext("/", exchange -> {
                boolean adds = new String(exchange.getRequestBody().readAllBytes(), UTF_8).contains("AddPortMapping");
                exchange.sendResponseHeaders(200, 0);
                exchange.getResponseBody()
                        .write(PAGE.formatted(adds ? 725 : 714, Household.PUBLIC)
                                .getBytes(UTF_8));
                exchange.close();
            });
            server.start();
            byte[] answer = ("HTTP/1.1 200 OK\r\nlocation:http://" + Household.ROUTER + "\r\n\r\n").getBytes(UTF_8);
            try (var socket = new MulticastSocket(1900)) {
                socket.joinGroup(new InetSocketAddress("239.255.255.250", 0), NetworkInterface.getByName("lan"));
                System.out.println("ready");
                var search = new DatagramPacket(new byte[1024], 1024);
                socket.receive(search);
                socket.send(new DatagramPacket(answer, answer.length, search.getSocketAddress()));
            }
        }
    }
}
