package dev.evenstep.net.port;

import dev.evenstep.Stats;
import dev.evenstep.link.DataPath;
import dev.evenstep.wire.Endpoint;
import io.netty.bootstrap.Bootstrap;
import io.netty.channel.ChannelOption;
import io.netty.channel.FixedRecvByteBufAllocator;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.channel.epoll.EpollChannelOption;
import io.netty.channel.unix.UnixChannelOption;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiConsumer;

/** A listener's UDP port: a socket for each loop where the system can share a port, and otherwise one for them all. */
final class UdpPort {
    private static final int SLOT_BYTES = 2048;
    private static final int READ_BATCH = 32;
    private static final int QUEUE_BYTES = 4 << 20;

    private final List<UdpSocket> sockets = new CopyOnWriteArrayList<>();

    /** Binds, and waits for that. {@code receiver} gets each datagram on the loop that read it. */
    UdpPort(List<Loop> loops, InetSocketAddress local, BiConsumer<DataPath, byte[]> receiver) throws IOException {
        List<Loop> readers = Loop.EPOLL ? loops : loops.subList(0, 1);
        try {
            for (Loop loop : readers) {
                sockets.add(new UdpSocket(
                        options(loop, readers.size() > 1),
                        local,
                        (from, bytes) -> receiver.accept(new Route(this, from), bytes)));
            }
        } catch (IOException e) {
            sockets.forEach(UdpSocket::close);
            throw e;
        }
    }

    private static Bootstrap options(Loop loop, boolean shared) {
        Bootstrap options = loop.udp()
                .option(ChannelOption.SO_RCVBUF, QUEUE_BYTES)
                .option(ChannelOption.WRITE_BUFFER_WATER_MARK, new WriteBufferWaterMark(QUEUE_BYTES, QUEUE_BYTES));
        return Loop.EPOLL
                ? options.option(UnixChannelOption.SO_REUSEPORT, shared)
                        .option(EpollChannelOption.MAX_DATAGRAM_PAYLOAD_SIZE, SLOT_BYTES)
                        .option(ChannelOption.RECVBUF_ALLOCATOR, new FixedRecvByteBufAllocator(SLOT_BYTES * READ_BATCH))
                : options;
    }

    /** It names no socket, so a sender is the same one whichever loop reads it, and a room answers from its own loop. */
    private record Route(UdpPort port, InetSocketAddress to) implements DataPath {
        @Override
        public void send(byte[] datagram, int length) {
            port.nearest().sendSoon(Arrays.copyOf(datagram, length), to);
        }

        @Override
        public Optional<Endpoint> endpoint() {
            return Optional.of(UdpSocket.endpoint(to));
        }
    }

    private UdpSocket nearest() {
        for (int i = 1; i < sockets.size(); i++) {
            if (sockets.get(i).isOnThisThread()) {
                return sockets.get(i);
            }
        }
        return sockets.get(0);
    }

    Stats.Traffic traffic() {
        return sockets.stream()
                .map(UdpSocket::traffic)
                .reduce(
                        Stats.Traffic.NONE,
                        (a, b) -> new Stats.Traffic(
                                a.sentBytes() + b.sentBytes(),
                                a.sentPackets() + b.sentPackets(),
                                a.receivedBytes() + b.receivedBytes()));
    }
}
