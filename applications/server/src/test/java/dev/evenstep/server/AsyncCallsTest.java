package dev.evenstep.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.evenstep.Controls;
import dev.evenstep.Events;
import dev.evenstep.Listing;
import dev.evenstep.Lobby;
import dev.evenstep.Netplay;
import dev.evenstep.Options;
import dev.evenstep.net.Evenstep;
import dev.evenstep.net.Home;
import dev.evenstep.net.Hosted;
import dev.evenstep.net.Impairment;
import dev.evenstep.net.Network;
import dev.evenstep.net.PendingCall;
import dev.evenstep.net.RefusedException;
import dev.evenstep.net.ServerAddress;
import java.lang.reflect.Proxy;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** The calls that return a {@link PendingCall}, against a real server. */
class AsyncCallsTest extends ServerFixture {
    /** The threads that have called {@link #controls} or the events of {@link #options}. */
    private final Set<Thread> bridges = ConcurrentHashMap.newKeySet();

    private final Controls<Sum> controls = (game, input) -> bridges.add(Thread.currentThread());
    private final Options options = new Options().events((Events) Proxy.newProxyInstance(
            Events.class.getClassLoader(), new Class<?>[] {Events.class}, (proxy, method, arguments) -> {
                bridges.add(Thread.currentThread());
                return null;
            }));

    private ServerAddress at() {
        return ServerAddress.parse(address());
    }

    // The timeout outlasts each test, so only a cancellation can end a call that gets no answer.
    private Network network(String home) {
        return Network.defaults().withHome(Home.at(folder.resolve(home))).withTimeout(Duration.ofMinutes(5));
    }

    private <T> T resultOf(PendingCall<T> pending) throws Exception {
        var results = new ArrayList<T>();
        until(() -> {
            pending.poll().ifPresent(results::add);
            return !pending.isWaiting();
        });
        assertThat(pending.poll()).isEmpty();
        return results.get(0);
    }

    private Hosted<Sum> listedRoom() throws Exception {
        serve();
        var ownerOptions = new Options().autoStart(false);
        Hosted<Sum> room =
                resultOf(Evenstep.createAsync(at(), SUM, ENDLESS, (game, input) -> {}, ownerOptions, network("owner")));
        players.add(room.netplay());
        room.netplay().access(Lobby.Access.LISTED);
        until(() -> room.netplay().lobby().map(Lobby::access).orElse(null) == Lobby.Access.LISTED);
        until(() -> !Evenstep.browse(at(), network("owner")).isEmpty());
        return room;
    }

    private static int members(Hosted<Sum> room) {
        return room.netplay().lobby().orElseThrow().members().size();
    }

    private static Set<Thread> clientThreads() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().matches("evenstep-(pending|cancel|ask|dial|guest|lookup).*"))
                .collect(Collectors.toSet());
    }

    private static void untilTheCallHasReturned() throws InterruptedException {
        for (Thread thread : clientThreads()) {
            if (thread.getName().equals("evenstep-pending")) {
                thread.join();
            }
        }
    }

    @Test
    void aFrameLoopCreatesBrowsesAsksAndJoins() throws Exception {
        Hosted<Sum> room = listedRoom();

        assertThat(resultOf(Evenstep.browseAsync(at(), SUM, network("guest"))))
                .extracting(Listing::code)
                .containsExactly(room.invite().code());
        assertThat(resultOf(Evenstep.browseAsync(at(), network("guest")))).hasSize(1);
        assertThat(resultOf(Evenstep.askAsync(room.invite(), network("guest")))).isEqualTo(SUM.info());

        var joining = Evenstep.quickJoinAsync(at(), SUM, controls, options.name("Ada"), network("guest"));
        options.name("Too late");
        Netplay<Sum> guest = resultOf(joining).netplay();
        assertThat(bridges).isEmpty();
        joining.cancel();
        players.add(guest);
        until(() -> members(room) == 2);
        room.netplay().ready(true);
        until(() -> room.netplay().lobby().orElseThrow().canStart());
        room.netplay().start();
        until(() -> guest.tick() > 5);

        assertThat(guest.me().orElseThrow().name()).isEqualTo("Ada");
        assertThat(bridges).containsExactly(Thread.currentThread());
    }

    @Test
    void aFailureIsThrownOnce() throws Exception {
        serve();
        var joining = Evenstep.quickJoinAsync(at(), SUM, controls, options, network("guest"));

        assertThatThrownBy(() -> resultOf(joining))
                .isInstanceOf(RefusedException.class)
                .hasMessageContaining("No listed room");
        assertThat(joining.poll()).isEmpty();
        assertThatThrownBy(
                        () -> Evenstep.createAsync(at(), SUM, ENDLESS.withBots(3), controls, options, network("guest")))
                .hasMessageContaining("Only a mode with views");
    }

    @Test
    void cancellingAfterTheRoomHasLetItInFreesTheSeat() throws Exception {
        Hosted<Sum> room = listedRoom();
        Set<Thread> before = clientThreads();
        var joining = Evenstep.quickJoinAsync(at(), SUM, controls, options, network("guest"));
        untilTheCallHasReturned();
        until(() -> members(room) == 2);

        joining.cancel();

        until(() -> members(room) == 1 && before.containsAll(clientThreads()));
        assertThat(joining.poll()).isEmpty();
        assertThat(bridges).isEmpty();
    }

    @Test
    void cancellingWhileTheWelcomeIsOnItsWayFreesTheSeat() throws Exception {
        Hosted<Sum> room = listedRoom();
        Set<Thread> before = clientThreads();
        Network slow = network("guest").withImpairment(new Impairment(Duration.ofMillis(500), Duration.ZERO, 0));
        var joining = Evenstep.quickJoinAsync(at(), SUM, controls, options, slow);
        until(() -> members(room) == 2);

        joining.cancel();

        until(() -> members(room) == 1 && before.containsAll(clientThreads()));
        assertThat(bridges).isEmpty();
    }

    @Test
    void cancellingACreatedRoomLeavesIt() throws Exception {
        serve();
        var creating = Evenstep.createAsync(at(), SUM, ENDLESS, controls, options, network("owner"));
        untilTheCallHasReturned();
        until(() -> ctl.get("status").get("players").asInt() == 1);

        creating.cancel();

        until(() ->
                ctl.get("status").get("players").asInt() == 0 && clientThreads().isEmpty());
        assertThat(bridges).isEmpty();
    }

    @Test
    void cancellingACallToASilentServerClosesItsSocketAndEndsItsThreads() throws Exception {
        try (var silent = new ServerSocket(0, 1, LOOPBACK)) {
            var address = ServerAddress.parse("evenstep://127.0.0.1:" + silent.getLocalPort());
            PendingCall<List<Listing>> browsing = Evenstep.browseAsync(address, network("guest"));
            try (Socket accepted = silent.accept()) {
                assertThat(browsing.poll()).isEmpty();
                assertThat(browsing.isWaiting()).isTrue();

                browsing.cancel();

                until(() -> clientThreads().isEmpty());
                assertThat(browsing.poll()).isEmpty();
                untilClosed(accepted);
            }
        }
    }

    private static void untilClosed(Socket socket) throws Exception {
        socket.setSoTimeout((int) TIMEOUT.toMillis());
        try {
            socket.getInputStream().readAllBytes();
        } catch (SocketException reset) {
            // A reset closes it too.
        }
    }
}
