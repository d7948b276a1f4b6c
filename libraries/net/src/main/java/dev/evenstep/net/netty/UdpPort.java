package dev.evenstep.net.netty;

import dev.evenstep.Limits;
import dev.evenstep.Stats;
import dev.evenstep.net.address.LanAddresses;
import dev.evenstep.protocol.UdpEndpoint;
import dev.evenstep.transport.DatagramSender;
import io.netty.bootstrap.Bootstrap;
import io.netty.channel.ChannelOption;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.channel.epoll.EpollChannelOption;
import io.netty.channel.unix.UnixChannelOption;
import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A listener's UDP port. Where the system can share a port it has a socket for each loop and each of the machine's
 * addresses, and otherwise one for them all. Where the system also caps a socket's queue below what the listener's members
 * need, it has more sockets, among which the system spreads the members.
 */
public final class UdpPort {
    /** The queue that lets one member's datagrams outlast a pause of the collector. */
    public static final int QUEUE_BYTES_PER_MEMBER = 1024;

    /** A browser's QUIC packets are larger than the engine's datagrams. */
    public static final int MAX_DATAGRAM_BYTES = 1500;

    private static final int QUEUE_BYTES = 4 << 20;
    private static final int MAX_ADDRESSES = 16;

    private final List<IoLoop> readers;
    private final int socketQueueBytes = grantedQueueBytes();
    private final int port;
    private final BiConsumer<Route, byte[]> receiver;
    private final Map<InetSocketAddress, List<UdpSocket>> sockets = new ConcurrentHashMap<>();

    /**
     * What to bind.
     *
     * @param port empty for that of the listener's TCP socket
     * @param loops read the sockets
     * @param members how many the queues should serve
     * @param maxSocketsPerAddress how many sockets that may take
     */
    public record Plan(
            InetAddress address, OptionalInt port, List<IoLoop> loops, int members, int maxSocketsPerAddress) {
        /** For one room, at the same address and port as its streams. */
        public static Plan beside(InetSocketAddress tcp, List<IoLoop> loops) {
            return new Plan(tcp.getAddress(), OptionalInt.empty(), loops, Limits.MEMBERS, loops.size());
        }
    }

    /** Binds, and waits for that. {@code receiver} gets each datagram on the loop that read it. */
    public UdpPort(Plan plan, InetSocketAddress local, BiConsumer<Route, byte[]> receiver) throws IOException {
        this.receiver = receiver;
        List<IoLoop> loops = plan.loops();
        long needed = ((long) plan.members() * QUEUE_BYTES_PER_MEMBER + socketQueueBytes - 1) / socketQueueBytes;
        int count = IoLoop.EPOLL ? Math.max(loops.size(), (int) Math.min(needed, plan.maxSocketsPerAddress())) : 1;
        readers = IntStream.range(0, count)
                .mapToObj(i -> loops.get(i % loops.size()))
                .toList();
        List<InetAddress> particular = particular(local.getAddress());
        boolean shared = readers.size() > 1 || !particular.isEmpty();
        port = local.getPort() == 0 ? freePort(local) : local.getPort();
        bind(new InetSocketAddress(local.getAddress(), port), shared);
        for (InetAddress address : particular) {
            try {
                bind(new InetSocketAddress(address, port), shared);
            } catch (IOException notUsableYet) {
                // The wildcard serves it, as it does any address that the machine gets later.
            }
        }
    }

    private static int grantedQueueBytes() throws IOException {
        try (var probe = new DatagramSocket((SocketAddress) null)) {
            probe.setReceiveBufferSize(QUEUE_BYTES);
            return probe.getReceiveBufferSize();
        }
    }

    // A shared socket that asks for any port may be given one that another process shares too.
    private static int freePort(InetSocketAddress local) throws IOException {
        try (var probe = new DatagramSocket(local)) {
            return probe.getLocalPort();
        }
    }

    public int port() {
        return port;
    }

    /** What the queues of one address's sockets hold between them. */
    public long queueBytes() {
        return (long) socketQueueBytes * readers.size();
    }

    // A wildcard socket answers from whichever address the system likes, and a NAT lets in only the one that was
    // dialled.
    private static List<InetAddress> particular(InetAddress bound) throws IOException {
        List<InetAddress> all = IoLoop.EPOLL && bound.isAnyLocalAddress() ? LanAddresses.of(bound) : List.of();
        Stream<InetAddress> outward = all.stream().filter(address -> !address.isLoopbackAddress());
        return outward.limit(MAX_ADDRESSES).toList();
    }

    private void bind(InetSocketAddress local, boolean shared) throws IOException {
        List<UdpSocket> bound = new ArrayList<>();
        BiConsumer<InetSocketAddress, byte[]> onDatagram =
                (from, bytes) -> receiver.accept(new Route(this, local, from), bytes);
        try {
            for (IoLoop loop : readers) {
                bound.add(new UdpSocket(options(loop, shared), local, MAX_DATAGRAM_BYTES, onDatagram));
            }
        } catch (IOException e) {
            bound.forEach(UdpSocket::close);
            throw e;
        }
        sockets.put(local, bound);
    }

    private static Bootstrap options(IoLoop loop, boolean shared) {
        Bootstrap options = loop.udpWithSharedBuffer()
                .option(ChannelOption.SO_RCVBUF, QUEUE_BYTES)
                .option(ChannelOption.WRITE_BUFFER_WATER_MARK, new WriteBufferWaterMark(QUEUE_BYTES, QUEUE_BYTES));
        return IoLoop.EPOLL
                ? options.option(UnixChannelOption.SO_REUSEPORT, shared)
                        .option(EpollChannelOption.MAX_DATAGRAM_PAYLOAD_SIZE, DatagramBatchAllocator.SLOT_BYTES)
                : options;
    }

    /** It names no socket, so a sender is the same one whichever loop reads it, and a room answers from its own loop. */
    public record Route(UdpPort port, InetSocketAddress local, InetSocketAddress to) implements DatagramSender {
        @Override
        public void send(byte[] datagram, int length) {
            // One socket may be read while its fellows are still being bound.
            List<UdpSocket> bound = port.sockets.get(local);
            if (bound != null) {
                nearest(bound).sendSoon(datagram, length, to);
            }
        }

        @Override
        public Optional<UdpEndpoint> endpoint() {
            return Optional.of(UdpSocket.endpoint(to));
        }
    }

    private static UdpSocket nearest(List<UdpSocket> sockets) {
        for (int i = 1; i < sockets.size(); i++) {
            if (sockets.get(i).isOnThisThread()) {
                return sockets.get(i);
            }
        }
        return sockets.get(0);
    }

    public Stats.Traffic traffic() {
        Stream<UdpSocket> all = sockets.values().stream().flatMap(List::stream);
        return all.map(UdpSocket::traffic).reduce(Stats.Traffic.NONE, Stats.Traffic::plus);
    }
}
