package dev.evenstep.bench;

import dev.evenstep.Bytes;
import dev.evenstep.Limits;
import dev.evenstep.net.netty.DatagramBatchAllocator;
import dev.evenstep.net.trust.AesGcmPacketCipher;
import dev.evenstep.protocol.DatagramHeader;
import dev.evenstep.transport.PacketCipher;
import io.netty.bootstrap.Bootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOption;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.epoll.EpollChannelOption;
import io.netty.channel.epoll.EpollDatagramChannel;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.socket.DatagramPacket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * The least that a sealed UDP server can do: one thread opens each datagram, and seals it again for its sender. It reads
 * and writes in batches, with the socket options of the real server.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A datagram that cannot be sent is a lost one.
public final class BareLoop extends SimpleChannelInboundHandler<DatagramPacket> {
    private static final int SLOT_BYTES = DatagramBatchAllocator.SLOT_BYTES;

    private final Client[] clients;
    private final byte[] sealed = new byte[SLOT_BYTES];
    private final byte[] opened = new byte[Limits.DATAGRAM_BYTES];

    private static final class Client {
        final PacketCipher up;
        final PacketCipher down;
        long number;

        Client(int id) {
            up = new AesGcmPacketCipher(key(id));
            down = new AesGcmPacketCipher(key(~id));
        }
    }

    private BareLoop(int count) {
        clients = new Client[count];
        Arrays.setAll(clients, Client::new);
    }

    /** The key of a client's datagrams. It has nothing to hide. */
    static Bytes key(int client) {
        return Bytes.of(ByteBuffer.allocate(16).putInt(client).array());
    }

    /** Serves this many clients on loopback, and prints the port. */
    public static void main(String[] arguments) throws InterruptedException {
        var local = (InetSocketAddress) new Bootstrap()
                .group(new MultiThreadIoEventLoopGroup(1, EpollIoHandler.newFactory()))
                .channel(EpollDatagramChannel.class)
                .option(ChannelOption.SO_RCVBUF, 4 << 20)
                .option(EpollChannelOption.MAX_DATAGRAM_PAYLOAD_SIZE, SLOT_BYTES)
                .option(ChannelOption.RECVBUF_ALLOCATOR, new DatagramBatchAllocator())
                .handler(new BareLoop(Integer.parseInt(arguments[0])))
                .bind(InetAddress.getLoopbackAddress(), 0)
                .sync()
                .channel()
                .localAddress();
        System.out.println(local.getPort());
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, DatagramPacket packet) {
        int length = packet.content().readableBytes();
        packet.content().readBytes(sealed, 0, length);
        int id = DatagramHeader.linkId(sealed);
        Client client = clients[id];
        long number = DatagramHeader.number(sealed, client.number);
        int size = client.up.decrypt(number, sealed, length, opened);
        if (size >= 0) {
            client.number = number;
            length = client.down.encrypt(number, opened, size, sealed);
            ByteBuf answer = context.alloc().ioBuffer(length).writeBytes(sealed, 0, length);
            context.write(new DatagramPacket(answer, packet.sender()), context.voidPromise());
        }
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext context) {
        context.flush();
    }
}
