package dev.evenstep.net.netty;

import dev.evenstep.Bytes;
import dev.evenstep.Limits;
import dev.evenstep.Stats;
import dev.evenstep.protocol.UdpEndpoint;
import io.netty.bootstrap.Bootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.socket.DatagramPacket;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BiConsumer;

/** A UDP socket that counts its traffic and outlives every error. It takes datagrams from any source. */
@SuppressWarnings("FutureReturnValueIgnored") // A datagram that cannot be sent is a lost one.
public final class UdpSocket extends SimpleChannelInboundHandler<DatagramPacket> {
    private final Channel channel;
    private final int maxBytes;
    private final BiConsumer<InetSocketAddress, byte[]> receiver;
    private final LongAdder sentBytes = new LongAdder();
    private final LongAdder sentPackets = new LongAdder();
    private final LongAdder receivedBytes = new LongAdder();
    private final AtomicBoolean flushQueued = new AtomicBoolean();

    /** Binds, and waits for that. {@code receiver} gets each datagram on the loop, with its sender. */
    public UdpSocket(IoLoop loop, InetSocketAddress local, BiConsumer<InetSocketAddress, byte[]> receiver)
            throws IOException {
        this(loop.udpWithSharedBuffer(), local, Limits.DATAGRAM_BYTES, receiver);
    }

    UdpSocket(Bootstrap options, InetSocketAddress local, int maxBytes, BiConsumer<InetSocketAddress, byte[]> receiver)
            throws IOException {
        this.receiver = receiver;
        this.maxBytes = maxBytes;
        channel = options.handler(this).register().syncUninterruptibly().channel();
        ChannelFuture bound = channel.bind(local).awaitUninterruptibly();
        if (!bound.isSuccess()) {
            channel.close();
            throw new IOException(FailureText.of(bound.cause()), bound.cause());
        }
    }

    public void send(byte[] datagram, int length, InetSocketAddress to) {
        write(datagram, length, to);
        channel.flush();
    }

    /** Like {@link #send}, but all that the loop's present turn sends leaves in one system call. */
    void sendSoon(byte[] datagram, int length, InetSocketAddress to) {
        write(datagram, length, to);
        if (!flushQueued.getAndSet(true) && channel.isOpen()) {
            channel.eventLoop().execute(() -> {
                flushQueued.set(false);
                channel.flush();
            });
        }
    }

    private void write(byte[] datagram, int length, InetSocketAddress to) {
        if (channel.isWritable()) {
            ByteBuf content = channel.alloc().ioBuffer(length).writeBytes(datagram, 0, length);
            channel.write(new DatagramPacket(content, to), channel.voidPromise());
            sentBytes.add(length);
            sentPackets.increment();
        }
    }

    public static UdpEndpoint endpoint(InetSocketAddress address) {
        return new UdpEndpoint(Bytes.of(address.getAddress().getAddress()), address.getPort());
    }

    public InetSocketAddress local() {
        return (InetSocketAddress) channel.localAddress();
    }

    boolean isOnThisThread() {
        return channel.eventLoop().inEventLoop();
    }

    public void close() {
        channel.close();
    }

    public Stats.Traffic traffic() {
        return new Stats.Traffic(sentBytes.sum(), sentPackets.sum(), receivedBytes.sum());
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, DatagramPacket packet) {
        int length = packet.content().readableBytes();
        if (length <= maxBytes) {
            receivedBytes.add(length);
            receiver.accept(packet.sender(), ByteBufUtil.getBytes(packet.content()));
        }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        // An ICMP error is about one earlier datagram, and anyone can forge it.
    }
}
