package dev.evenstep.net;

import dev.evenstep.net.netty.Threads;
import java.io.Closeable;
import java.io.IOException;
import java.net.BindException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketAddress;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Carries one guest's TCP and UDP to a host on loopback, and breaks them when told to. */
public final class Proxy implements AutoCloseable {
    /** How many TCP connections have come, counting those that were turned away. */
    final AtomicInteger connections = new AtomicInteger();

    public final AtomicInteger swallowedBytes = new AtomicInteger();

    /** How many pieces of streams have been passed on, either way. */
    public final AtomicInteger reads = new AtomicInteger();

    private final Invite room;
    private final DatagramSocket front;
    private final ServerSocket listener = new ServerSocket();
    private final Queue<Socket> streams = new ConcurrentLinkedQueue<>();
    private volatile DatagramSocket back;
    private volatile InetSocketAddress host;
    private volatile @Nullable SocketAddress guest;
    private volatile @Nullable SocketAddress muted;
    private volatile boolean blocked;

    private interface Pump {
        void run() throws IOException;
    }

    private Proxy(Invite room, DatagramSocket front) throws IOException {
        this.room = room;
        this.front = front;
        listener.bind(front.getLocalSocketAddress());
        host = new InetSocketAddress(SocketFixture.LOOPBACK, room.port());
        back = openBack();
        repeat(this::accept, listener);
        repeat(this::forward, front);
    }

    public static Proxy to(Invite room) throws IOException {
        while (true) {
            var front = new DatagramSocket(0, SocketFixture.LOOPBACK);
            try {
                return new Proxy(room, front);
            } catch (BindException takenForTcp) {
                front.close();
            }
        }
    }

    public Invite invite() {
        return new Invite(room.host(), front.getLocalPort(), room.code(), room.pin());
    }

    /** While blocked, streams swallow what is sent, and new ones are turned away. Datagrams pass. */
    public void blockStreams(boolean blocked) {
        this.blocked = blocked;
    }

    /** Drops all that the guest's present UDP socket sends from now on. */
    void dropGuestsDatagrams() {
        muted = guest;
    }

    void cutStreams() throws IOException {
        for (Socket stream; (stream = streams.poll()) != null; ) {
            stream.close();
        }
    }

    /** The host sees datagrams come from a new port, and the old one is dead, as when a router forgets a mapping. */
    void changeSource() throws IOException {
        DatagramSocket old = back;
        back = openBack();
        old.close();
    }

    /** New streams and all datagrams go to another host, and the first can no longer reach the guest. */
    void leadTo(Invite other) throws IOException {
        host = new InetSocketAddress(SocketFixture.LOOPBACK, other.port());
        changeSource();
    }

    private void accept() throws IOException {
        Socket near = listener.accept();
        connections.incrementAndGet();
        streams.add(near);
        if (blocked) {
            near.close();
        } else {
            var far = new Socket(host.getAddress(), host.getPort());
            streams.add(far);
            pipe(near, far);
            pipe(far, near);
        }
    }

    private void pipe(Socket from, Socket to) {
        var buffer = new byte[1 << 14];
        repeat(
                () -> {
                    int length = from.getInputStream().read(buffer);
                    if (length < 0) {
                        from.close();
                    } else if (blocked) {
                        swallowedBytes.addAndGet(length);
                    } else {
                        reads.incrementAndGet();
                        to.getOutputStream().write(buffer, 0, length);
                    }
                },
                to);
    }

    private void forward() throws IOException {
        DatagramPacket packet = receive(front);
        if (!packet.getSocketAddress().equals(muted)) {
            guest = packet.getSocketAddress();
            send(packet, back, host);
        }
    }

    private DatagramSocket openBack() throws IOException {
        var socket = new DatagramSocket(0, SocketFixture.LOOPBACK);
        repeat(() -> send(receive(socket), front, guest), socket);
        return socket;
    }

    private static DatagramPacket receive(DatagramSocket socket) throws IOException {
        var packet = new DatagramPacket(new byte[2048], 2048);
        socket.receive(packet);
        return packet;
    }

    private static void send(DatagramPacket packet, DatagramSocket from, @Nullable SocketAddress to) {
        try {
            packet.setSocketAddress(to);
            from.send(packet);
        } catch (IOException lost) {
            // The socket was replaced meanwhile.
        }
    }

    /** Runs {@code pump} until one of its sockets fails, and then closes {@code last}. */
    private static void repeat(Pump pump, Closeable last) {
        Threads.daemon("proxy", () -> {
                    try (last) {
                        while (true) {
                            pump.run();
                        }
                    } catch (IOException closed) {
                        // That is how a pump is stopped.
                    }
                })
                .start();
    }

    @Override
    public void close() throws IOException {
        listener.close();
        cutStreams();
        front.close();
        back.close();
    }
}
