package dev.evenstep.net;

import static dev.evenstep.net.RawClient.BINARY;
import static dev.evenstep.net.RawClient.FINAL;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Limits;
import dev.evenstep.Netplay;
import dev.evenstep.Refusal;
import dev.evenstep.net.host.ClientAddressResolver;
import dev.evenstep.net.host.ConnectionLimiter;
import dev.evenstep.net.host.MemoryBudget;
import dev.evenstep.net.host.PortListener;
import dev.evenstep.net.netty.ControlStream;
import dev.evenstep.net.netty.IoLoop;
import dev.evenstep.net.netty.UdpPort;
import dev.evenstep.protocol.ControlChannel;
import dev.evenstep.protocol.Message.Refused;
import dev.evenstep.protocol.MessageCodec;
import dev.evenstep.transport.DatagramSender;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import java.util.logging.StreamHandler;
import java.util.stream.IntStream;
import javax.net.ssl.SSLException;
import org.junit.jupiter.api.Test;

class BadInputTest extends SocketFixture {
    @Test
    void junkLeavesAMatchUnharmedAndTheLogEmpty() throws Exception {
        var host = host(Sum.ticks(60));
        var guest = join(host.invite());
        int port = host.invite().port();
        until(() -> guest.tick() > 3);
        var log = new ByteArrayOutputStream();
        var handler = new StreamHandler(log, new SimpleFormatter());
        Logger.getLogger("").addHandler(handler);
        try {
            sendJunkDatagrams(port);
            sendJunkStreams(port);
            assertAgreeAt(60, host.netplay(), guest);
            members.forEach(Netplay::close);
        } finally {
            Logger.getLogger("").removeHandler(handler);
        }
        handler.flush();
        assertThat(log.toString(UTF_8)).isEmpty();
    }

    private static void sendJunkDatagrams(int port) throws IOException {
        var random = new Random(1);
        try (var udp = new DatagramSocket(0, LOOPBACK)) {
            for (int size : new int[] {0, 1, 4, 30, 1200, 1201, 2049, 9000}) {
                var junk = new byte[size];
                random.nextBytes(junk);
                udp.send(new DatagramPacket(junk, size, LOOPBACK, port));
            }
        }
    }

    private static void sendJunkStreams(int port) throws Exception {
        try (var plain = new Socket(LOOPBACK, port)) {
            plain.getOutputStream().write("GET / HTTP/1.1\r\n\r\n".getBytes(UTF_8));
            RawClient.awaitEnd(plain);
        }
        try (var reset = new Socket(LOOPBACK, port)) {
            reset.setSoLinger(true, 0);
        }
        try (var lost = new RawClient(port, "TLSv1.3")) {
            assertThat(lost.upgrade("/other")).startsWith("HTTP/1.1 404");
        }
        for (String request : List.of("\0\1\2 junk\r\n\r\n", "GET /evenstep HTTP/1.1\r\n\r\n")) {
            try (var rude = new RawClient(port, "TLSv1.3")) {
                rude.socket.getOutputStream().write(request.getBytes(UTF_8));
                RawClient.awaitEnd(rude.socket);
            }
        }
        for (int[] frame : new int[][] {{FINAL | RawClient.TEXT, 5}, {FINAL | 3, 5}, {FINAL | BINARY, 70_000}}) {
            try (var client = RawClient.open(port)) {
                assertCutAfter(client, frame);
            }
        }
        try (var client = RawClient.open(port)) {
            client.frame(FINAL | BINARY, new byte[] {-1, 2, 3});
            assertThat(((Refused) MessageCodec.decode(client.nextPayload()))
                            .refusal()
                            .reason())
                    .isEqualTo(Refusal.Reason.BAD_MESSAGE);
        }
    }

    /** Each frame is its first byte and its size. */
    private static void assertCutAfter(RawClient client, int[]... frames) throws IOException {
        try {
            for (int[] frame : frames) {
                client.frame(frame[0], new byte[frame[1]]);
            }
        } catch (SocketException | SSLException cutWhileWriting) {
            return;
        }
        RawClient.awaitEnd(client.socket);
    }

    /** A listener with no room behind it, which notes what gets through. */
    private final class Bare implements PortListener.Service, ControlStream.Receiver, AutoCloseable {
        final IoLoop loop = new IoLoop("evenstep-test");
        final List<Integer> messages = new CopyOnWriteArrayList<>();
        final List<Integer> datagrams = new CopyOnWriteArrayList<>();
        final AtomicInteger closed = new AtomicInteger();
        final int port;
        volatile ControlChannel line;

        Bare(Duration handshakeTime) throws IOException {
            HostKey key = HostKey.of(Home.at(folder));
            var limiter = new ConnectionLimiter(
                    () -> PortListener.Bounds.ofHost(handshakeTime),
                    new MemoryBudget(() -> MemoryBudget.Size.of(1L << 30)));
            var listener = new PortListener(loop, limiter, ClientAddressResolver.DIRECT, this);
            listener.useKey(key);
            var local = new InetSocketAddress(LOOPBACK, 0);
            port = listener.bind(local, UdpPort.Plan.beside(local, List.of(loop)));
        }

        void send(int mebibytes) {
            loop.execute(() -> IntStream.range(0, mebibytes * 64).forEach(i -> line.send(new byte[16 << 10])));
        }

        @Override
        public ControlStream.Receiver opened(ControlStream line) {
            this.line = line;
            return this;
        }

        @Override
        public void datagram(DatagramSender from, byte[] bytes) {
            datagrams.add(bytes.length);
        }

        @Override
        public void message(byte[] bytes) {
            messages.add(bytes.length);
        }

        @Override
        public void closed() {
            closed.incrementAndGet();
        }

        @Override
        public void close() {
            loop.stop();
            loop.awaitStop();
        }
    }

    @Test
    void nothingOversizedGetsPastTheListener() throws Exception {
        try (var bare = new Bare(TIMEOUT);
                var whole = RawClient.open(bare.port);
                var parts = RawClient.open(bare.port);
                var udp = new DatagramSocket(0, LOOPBACK)) {
            whole.frame(FINAL | BINARY, new byte[Limits.MESSAGE_BYTES]);
            until(() -> !bare.messages.isEmpty());
            assertCutAfter(whole, new int[] {FINAL | BINARY, Limits.MESSAGE_BYTES + 1});
            assertCutAfter(parts, new int[] {BINARY, Limits.MESSAGE_BYTES}, new int[] {FINAL, 1});
            for (int size : new int[] {1201, 9000, 1200}) {
                udp.send(new DatagramPacket(new byte[size], size, LOOPBACK, bare.port));
            }
            until(() -> !bare.datagrams.isEmpty());

            assertThat(bare.messages).containsExactly(Limits.MESSAGE_BYTES);
            assertThat(bare.datagrams).containsExactly(Limits.DATAGRAM_BYTES);
        }
    }

    @Test
    void aReaderMayFallBehindByAllTheSetupBytesButNotWithoutBound() throws Exception {
        try (var bare = new Bare(TIMEOUT);
                var slow = RawClient.open(bare.port)) {
            bare.send(17);
            slow.frame(FINAL | BINARY, new byte[1]);
            until(() -> !bare.messages.isEmpty());
            assertThat(bare.closed).hasValue(0);

            bare.send(40);
            until(() -> bare.closed.get() == 1);
        }
    }

    @Test
    void aPingIsAnswered() throws Exception {
        try (var bare = new Bare(TIMEOUT);
                var client = RawClient.open(bare.port)) {
            client.frame(FINAL | RawClient.PING, new byte[] {7});

            assertThat(client.nextPayload()).containsExactly(7);
        }
    }

    @Test
    void aHandshakeThatNeverComesIsCut() throws IOException {
        try (var bare = new Bare(Duration.ofMillis(100));
                var idle = new Socket(LOOPBACK, bare.port)) {
            RawClient.awaitEnd(idle);
        }
    }

    @Test
    void oneAddressMayHoldOnlySoManyHandshakes() throws Exception {
        List<Socket> idle = new ArrayList<>();
        try (var bare = new Bare(Duration.ofMinutes(10))) {
            while (idle.size() <= Limits.MEMBERS) {
                idle.add(new Socket(LOOPBACK, bare.port));
            }
            RawClient.awaitEnd(idle.get(Limits.MEMBERS));

            idle.get(0).shutdownOutput();
            RawClient.awaitEnd(idle.get(0));
            RawClient.open(bare.port).close();
        } finally {
            for (Socket socket : idle) {
                socket.close();
            }
        }
    }
}
