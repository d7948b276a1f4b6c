package dev.evenstep.net.connect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.evenstep.net.SocketFixture;
import dev.evenstep.net.Sum;
import dev.evenstep.time.Nanos;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.unix.Errors;
import io.netty.util.NetUtil;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NoRouteToHostException;
import java.net.ServerSocket;
import java.net.SocketException;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

class HappyEyeballsTest extends SocketFixture {
    private static List<InetAddress> addresses(String... texts) {
        return Stream.of(texts)
                .map(NetUtil::createInetAddressFromIpAddressString)
                .toList();
    }

    @Test
    void theFamiliesTakeTurns() {
        assertThat(HappyEyeballs.alternate(addresses("::1", "::2", "::3", "::4", "127.0.0.1", "127.0.0.2")))
                .isEqualTo(addresses("::1", "127.0.0.1", "::2", "127.0.0.2", "::3", "::4"));
    }

    @Test
    void theJdksRefusalIsKnownInAnyLanguageAndItsTimeoutIsNone() {
        assertThat(HappyEyeballs.isRefusal(
                        new ConnectException("Verbindungsaufbau abgelehnt"), false, 2 * Nanos.SECOND))
                .isTrue();
        assertThat(HappyEyeballs.isRefusal(new ConnectException("Connection timed out"), false, 21 * Nanos.SECOND))
                .isFalse();
        assertThat(HappyEyeballs.isRefusal(new NoRouteToHostException(), false, 0))
                .isFalse();
        assertThat(HappyEyeballs.isRefusal(new SocketException("Network is unreachable"), false, 0))
                .isFalse();
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void ofEpollsErrorsOnlyARefusalIsOne() {
        Epoll.ensureAvailability();

        // Linux numbers EACCES 13, EADDRNOTAVAIL 99, ETIMEDOUT 110, ECONNREFUSED 111 and EHOSTUNREACH 113.
        assertThat(IntStream.of(13, 99, 110, 111, 113)
                        .filter(errno -> HappyEyeballs.isRefusal(
                                catchThrowable(() -> Errors.handleConnectErrno("connect", -errno)), true, 0)))
                .containsExactly(111);
        assertThat(HappyEyeballs.isRefusal(
                        new ConnectException("connect(..) failed with error(-111): Connexion refusée"), true, 0))
                .isTrue();
    }

    // Linux ignores a connection to a port whose backlog is full. The time limit outlasts the test's patience.
    @Test
    @EnabledOnOs(OS.LINUX)
    void aSilentFirstAddressIsOvertakenAndDatagramsGoToTheSecond() throws IOException {
        var host = host(Sum.endless());
        var first = new InetSocketAddress("127.0.0.2", host.invite().port());
        List<SocketChannel> backlog = new ArrayList<>();
        try (var silent = new ServerSocket(first.getPort(), 1, first.getAddress())) {
            while (backlog.size() < 2) {
                backlog.add(SocketChannel.open(silent.getLocalSocketAddress()));
            }

            var guest =
                    join(unpinned("two.test", host.invite()), network("guest").withTimeout(TIMEOUT.multipliedBy(10)));

            until(() -> guest.tick() > 0 && guest.stats().traffic().receivedBytes() > 0);
        } finally {
            for (SocketChannel waiting : backlog) {
                waiting.close();
            }
        }
    }
}
