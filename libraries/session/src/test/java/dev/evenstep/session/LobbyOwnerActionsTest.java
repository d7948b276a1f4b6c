package dev.evenstep.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Mode;
import dev.evenstep.Netplay;
import dev.evenstep.Options;
import dev.evenstep.games.bomber.Bomber;
import dev.evenstep.net.Home;
import dev.evenstep.net.Network;
import dev.evenstep.net.RefusedException;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(30)
class LobbyOwnerActionsTest {
    @TempDir
    Path home;

    private Netplay<Bomber> host(Mode mode, int bots) throws IOException, RefusedException {
        Network network = Network.defaults()
                .withHome(Home.at(home))
                .withBind(InetAddress.getLoopbackAddress())
                .withPort(0);
        return RoomEntry.host(Bomber.TYPE, Bomber.TYPE.rules().withSeats(4).withMode(mode), bots, false, network)
                .opener()
                .open((game, input) -> {}, new Options().autoStart(false))
                .net();
    }

    private static void awaitBots(Netplay<?> net, LobbyOwnerActions ownerActions, int bots)
            throws InterruptedException {
        for (net.update(); net.lobby().isEmpty() || ownerActions.bots() != bots; net.update()) {
            Thread.sleep(2);
        }
    }

    @Test
    void theOwnersBotsGoAndComeBackButDoNotMultiply() throws Exception {
        try (Netplay<Bomber> net = host(Mode.ROLLBACK, 2)) {
            var ownerActions = new LobbyOwnerActions(net, Bomber.TYPE.info());
            awaitBots(net, ownerActions, 2);
            ownerActions.addBots(-10);
            awaitBots(net, ownerActions, 0);
            ownerActions.addBots(10);
            awaitBots(net, ownerActions, 2);

            assertThat(ownerActions.addBots(1)).isFalse();
        }
    }

    @Test
    void theRoomsBotsTakeEveryFreeSeat() throws Exception {
        try (Netplay<Bomber> net = host(Mode.AUTHORITATIVE, 0)) {
            var ownerActions = new LobbyOwnerActions(net, Bomber.TYPE.info());
            awaitBots(net, ownerActions, 0);
            ownerActions.addBots(10);
            awaitBots(net, ownerActions, 3);

            assertThat(net.lobby().orElseThrow().isFull()).isTrue();
        }
    }
}
