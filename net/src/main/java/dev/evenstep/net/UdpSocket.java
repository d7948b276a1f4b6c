package dev.evenstep.net;

import dev.evenstep.Limits;
import dev.evenstep.Stats;
import dev.evenstep.link.DataPath;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.socket.DatagramPacket;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.function.BiConsumer;

/** A UDP socket that counts its traffic and outlives every error. It takes datagrams from any source. */
@SuppressWarnings("FutureReturnValueIgnored") // A datagram that cannot be sent is a lost one.
final class UdpSocket extends SimpleChannelInboundHandler<DatagramPacket> {
    private final Channel channel;
    private final BiConsumer<DataPath, byte[]> receiver;
    private volatile Stats.Traffic traffic = Stats.Traffic.NONE;

    /** Binds, and waits for that. {@code receiver} gets each datagram on the loop, with the path back to its sender. */
    UdpSocket(Loop loop, InetSocketAddress local, BiConsumer<DataPath, byte[]> receiver) throws IOException {
        this.receiver = receiver;
        channel = loop.udp().handler(this).register().syncUninterruptibly().channel();
        ChannelFuture bound = channel.bind(local).awaitUninterruptibly();
        if (!bound.isSuccess()) {
            channel.close();
            throw new IOException(Causes.of(bound.cause()), bound.cause());
        }
    }

    private record Route(UdpSocket socket, InetSocketAddress to) implements DataPath {
        @Override
        public void send(byte[] datagram, int length) {
            socket.send(Arrays.copyOf(datagram, length), to);
        }
    }

    /** For the loop's thread only. It keeps {@code datagram}. */
    void send(byte[] datagram, InetSocketAddress to) {
        if (channel.isWritable()) {
            channel.writeAndFlush(new DatagramPacket(Unpooled.wrappedBuffer(datagram), to));
            count(datagram.length, 1, 0);
        }
    }

    Stats.Traffic traffic() {
        return traffic;
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, DatagramPacket packet) {
        int length = packet.content().readableBytes();
        if (length <= Limits.DATAGRAM_BYTES) {
            count(0, 0, length);
            receiver.accept(new Route(this, packet.sender()), ByteBufUtil.getBytes(packet.content()));
        }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        // An ICMP error is about one earlier datagram, and anyone can forge it.
    }

    private void count(int sentBytes, int sentPackets, int receivedBytes) {
        Stats.Traffic before = traffic;
        traffic = new Stats.Traffic(
                before.sentBytes() + sentBytes,
                before.sentPackets() + sentPackets,
                before.receivedBytes() + receivedBytes);
    }
}
