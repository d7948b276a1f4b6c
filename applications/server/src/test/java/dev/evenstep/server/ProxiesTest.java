package dev.evenstep.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.net.HostKey;
import dev.evenstep.server.config.TrustedProxies;
import io.netty.handler.codec.http.DefaultHttpHeaders;
import io.netty.util.NetUtil;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProxiesTest extends ServerFixture {
    private static final InetSocketAddress PROXY = new InetSocketAddress(LOOPBACK, 1);

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "203.0.113.7 | 203.0.113.7",
                "198.51.100.1, 203.0.113.7 | 203.0.113.7",
                "198.51.100.1, 203.0.113.7, 10.1.2.3 | 203.0.113.7",
                "203.0.113.7:5000 | 203.0.113.7",
                "[2001:db8::7]:5000 | 2001:db8::7",
                "203.0.113.7, unknown | 127.0.0.1"
            })
    void theClientIsTheLastHopThatIsNoListedProxy(String header, String client) {
        var proxies = new TrustedProxies(List.of("127.0.0.1", "10.0.0.0/8"), false, true);

        assertThat(proxies.forwardedFor(PROXY, new DefaultHttpHeaders().set("x-forwarded-for", header))
                        .getAddress())
                .isEqualTo(NetUtil.createInetAddressFromIpAddressString(client));
    }

    @Test
    void aPlainListenerClosesOnAnyoneButItsProxies() throws Exception {
        serve("[listen]", "plain = true", "proxies = ['192.0.2.1']", "advertise = 'a.test/games'");
        assertThat(server.address()).isEqualTo("evenstep://a.test:443/games/#ca");

        try (var socket = new Socket(LOOPBACK, status("udpPort"))) {
            RawWebSocket.awaitEnd(socket);
        }

        untilLogged("serves only listen.proxies");
    }

    @Test
    void aLoneServerAdvertisesItsAddress() throws Exception {
        serve(new Server.Launch(
                home(),
                Optional.empty(),
                Optional.of(LOOPBACK),
                Optional.of(0),
                List.of(),
                List.of(),
                Optional.empty(),
                Optional.of("a.test:9"),
                Optional.empty()));

        assertThat(server.address())
                .isEqualTo("evenstep://a.test:9#" + HostKey.of(home()).pin());
    }
}
