package dev.evenstep.net.connect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.evenstep.net.Invite;
import dev.evenstep.net.RefusedException;
import dev.evenstep.net.ServerAddress;
import dev.evenstep.net.SocketFixture;
import dev.evenstep.net.Sum;
import dev.evenstep.net.netty.ControlStream;
import dev.evenstep.net.netty.IoLoop;
import dev.evenstep.net.netty.ProcessClock;
import dev.evenstep.protocol.Message.Redirect;
import dev.evenstep.transport.ReceiveQueue;
import java.io.IOException;
import java.net.BindException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;

class GuestSocketTest extends SocketFixture {
    private static final ControlStream.Receiver DEAF = new ControlStream.Receiver() {
        @Override
        public void message(byte[] bytes) {}

        @Override
        public void closed() {}
    };

    /** Listens on one port for TCP and UDP, and never answers. */
    private record Mute(ServerSocket tcp, DatagramSocket udp) implements AutoCloseable {
        static Mute open() throws IOException {
            while (true) {
                var udp = new DatagramSocket(0, LOOPBACK);
                try {
                    return new Mute(new ServerSocket(udp.getLocalPort(), 1, LOOPBACK), udp);
                } catch (BindException takenForTcp) {
                    udp.close();
                }
            }
        }

        int nextLength() throws IOException {
            var packet = new DatagramPacket(new byte[8], 8);
            udp.receive(packet);
            return packet.getLength();
        }

        @Override
        public void close() throws IOException {
            udp.close();
            tcp.close();
        }
    }

    @Test
    void datagramsStayWithTheOldHostIfAMoveFails() throws Exception {
        Invite invite = host(Sum.TYPE.rules()).invite();
        var redirects = new RedirectTracker(new ServerAddress(invite.host(), invite.port(), invite.pin()));
        var loop = new IoLoop("test-uplink");
        try (var mute = Mute.open()) {
            var guestSocket =
                    new GuestSocket(loop, redirects, network("guest"), new ReceiveQueue(ProcessClock::now), false);
            guestSocket.connect(DEAF, false);
            redirects.follow(
                    new Redirect(new ServerAddress(invite.host(), mute.tcp.getLocalPort(), invite.pin()).toString()));
            var redial = new FutureTask<>(() -> guestSocket.connect(DEAF, true));
            new Thread(redial).start();

            Socket stream = mute.tcp.accept();
            CompletableFuture.runAsync(() -> guestSocket.send(new byte[1], 1), loop)
                    .get();
            stream.close();
            assertThatThrownBy(redial::get).hasCauseInstanceOf(RefusedException.class);
            CompletableFuture.runAsync(() -> guestSocket.send(new byte[2], 2), loop)
                    .get();
            mute.udp.send(new DatagramPacket(new byte[3], 3, mute.udp.getLocalSocketAddress()));

            mute.udp.setSoTimeout((int) TIMEOUT.toMillis());
            assertThat(mute.nextLength())
                    .as("only the test's own datagram comes")
                    .isEqualTo(3);
        } finally {
            loop.stop();
            loop.awaitStop();
        }
    }
}
