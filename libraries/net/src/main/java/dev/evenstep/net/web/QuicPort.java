package dev.evenstep.net.web;

import dev.evenstep.net.netty.IoLoop;
import dev.evenstep.net.netty.ProcessClock;
import dev.evenstep.net.netty.UdpPort;
import dev.evenstep.time.TokenBucket;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOutboundHandlerAdapter;
import io.netty.channel.ChannelPromise;
import io.netty.channel.socket.DatagramPacket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;

/**
 * Runs a QUIC codec on one loop, for packets that any socket of a {@link UdpPort} has read. It takes them only from addresses that it has
 * been told to expect, so a stranger costs it no handshake.
 */
final class QuicPort {
    /** A loop that is this far behind loses packets, as a full socket would. */
    private static final int MAX_QUEUED_PACKETS = 1024;

    private static final int MAX_ROUTES = 16_384;

    /** For each browser that is expected at an address. A handshake takes about five. */
    private static final int HANDSHAKE_PACKET_BURST = 20;

    private static final int HANDSHAKE_PACKETS_PER_SECOND = 2;

    private record Expected(int browsers, TokenBucket handshakePackets) {}

    private final IoLoop loop;
    private final Map<InetAddress, Expected> expected = new ConcurrentHashMap<>();
    private final Semaphore queueRoom = new Semaphore(MAX_QUEUED_PACKETS);

    /** The way back to each sender, the one that has been silent longest first. */
    private final Map<InetSocketAddress, UdpPort.Route> routes = new LinkedHashMap<>(16, 0.75f, true);

    /** It is never bound. It only gives the codec a pipeline, and what that writes goes to the routes. */
    private final Channel channel;

    /** Not for the loop's thread, since it waits. */
    QuicPort(IoLoop loop, ChannelHandler codec) {
        this.loop = loop;
        channel = loop.udp()
                .handler(new Router())
                .register()
                .syncUninterruptibly()
                .channel();
        channel.pipeline().addLast(codec);
    }

    void expect(InetAddress address) {
        expected.merge(
                address,
                new Expected(1, new TokenBucket()),
                (old, one) -> new Expected(old.browsers() + 1, old.handshakePackets()));
    }

    void forget(InetAddress address) {
        expected.computeIfPresent(
                address,
                (key, old) -> old.browsers() == 1 ? null : new Expected(old.browsers() - 1, old.handshakePackets()));
    }

    /** Any thread may call it. */
    void receive(UdpPort.Route from, byte[] packet) {
        Expected sender = expected.get(from.to().getAddress());
        if (sender != null && queueRoom.tryAcquire()) {
            loop.execute(() -> {
                queueRoom.release();
                if (!hasLongHeader(packet) || allowsHandshakePacket(sender)) {
                    decode(from, packet);
                }
            });
        }
    }

    /** Only the packets of a handshake have one. */
    private static boolean hasLongHeader(byte[] packet) {
        return (packet[0] & 0x80) != 0;
    }

    private static boolean allowsHandshakePacket(Expected sender) {
        int browsers = sender.browsers();
        return sender.handshakePackets()
                .tryConsume(
                        1,
                        browsers * HANDSHAKE_PACKET_BURST,
                        browsers * HANDSHAKE_PACKETS_PER_SECOND,
                        ProcessClock.now());
    }

    private void decode(UdpPort.Route from, byte[] packet) {
        routes.put(from.to(), from);
        if (routes.size() > MAX_ROUTES) {
            routes.remove(routes.keySet().iterator().next());
        }
        channel.pipeline()
                .fireChannelRead(new DatagramPacket(Unpooled.wrappedBuffer(packet), from.local(), from.to()))
                .fireChannelReadComplete();
    }

    private final class Router extends ChannelOutboundHandlerAdapter {
        @Override
        public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) {
            var packet = (DatagramPacket) message;
            UdpPort.Route route = routes.get(packet.recipient());
            if (route != null) {
                route.send(
                        ByteBufUtil.getBytes(packet.content()), packet.content().readableBytes());
            }
            packet.release();
            promise.trySuccess();
        }
    }
}
