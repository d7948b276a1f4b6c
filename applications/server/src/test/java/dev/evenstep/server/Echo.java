package dev.evenstep.server;

import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketAddress;
import java.net.SocketTimeoutException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

/** Stands between one player and a test's server, and sends old datagrams again, from its address and from another. */
@SuppressWarnings("FutureReturnValueIgnored") // Each task ends by throwing, when its socket is closed.
final class Echo implements AutoCloseable {
    final AtomicInteger replayed = new AtomicInteger();

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final ServerSocket tcp = new ServerSocket(0, 1, ServerFixture.LOOPBACK);
    private final DatagramSocket udp = new DatagramSocket(tcp.getLocalPort(), ServerFixture.LOOPBACK);
    private final DatagramSocket elsewhere = new DatagramSocket(0, ServerFixture.LOOPBACK);
    private final Socket upstream;

    Echo(int serverPort) throws IOException {
        upstream = new Socket(ServerFixture.LOOPBACK, serverPort);
        threads.submit(() -> {
            try (Socket player = tcp.accept()) {
                threads.submit(() -> player.getInputStream().transferTo(upstream.getOutputStream()));
                return upstream.getInputStream().transferTo(player.getOutputStream());
            }
        });
        threads.submit(() -> relay(new InetSocketAddress(ServerFixture.LOOPBACK, serverPort)));
    }

    private Void relay(SocketAddress server) throws IOException {
        List<DatagramPacket> seen = new ArrayList<>();
        SocketAddress player = null;
        while (true) {
            var packet = new DatagramPacket(new byte[1500], 1500);
            udp.receive(packet);
            boolean up = !packet.getSocketAddress().equals(server);
            player = up ? packet.getSocketAddress() : player;
            packet.setSocketAddress(up ? server : player);
            udp.send(packet);
            if (up) {
                seen.add(packet);
                udp.send(packet);
                if (seen.size() > 10) {
                    elsewhere.send(seen.get(seen.size() - 10));
                    replayed.incrementAndGet();
                }
            }
        }
    }

    int port() {
        return tcp.getLocalPort();
    }

    boolean replaysAnswered() throws IOException {
        elsewhere.setSoTimeout(1);
        try {
            elsewhere.receive(new DatagramPacket(new byte[1500], 1500));
            return true;
        } catch (SocketTimeoutException nothing) {
            return false;
        }
    }

    @Override
    public void close() throws IOException {
        threads.shutdown();
        udp.close();
        elsewhere.close();
        tcp.close();
        upstream.close();
    }
}
