package dev.evenstep.net;

import dev.evenstep.Limits;
import dev.evenstep.Stats;
import dev.evenstep.link.DataPath;
import dev.evenstep.wire.Line;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelPromise;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.group.ChannelGroup;
import io.netty.channel.socket.SocketChannel;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.websocketx.WebSocketServerHandshaker13;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.util.NetUtil;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Future;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** Takes control streams and datagrams on one port number, and hands them on. It knows nothing of rooms. */
@SuppressWarnings(
        "FutureReturnValueIgnored") // A failed write or close leaves a closed channel, which is all that counts.
final class Listener {
    // A whole room may sit behind one router and dial at once, while its broken connections are still counted.
    static final int HANDSHAKES_PER_ADDRESS = Limits.MEMBERS;
    private static final int CONNECTIONS_PER_ADDRESS = 2 * HANDSHAKES_PER_ADDRESS;

    private static final int HANDSHAKES = 256;
    private static final int CONNECTIONS = 512;
    private static final int FREE_PORT_TRIES = 20;

    /** Whatever is behind the port. The loop's thread calls it. */
    interface Service {
        ControlStream.Receiver opened(Line line);

        void datagram(DataPath from, byte[] bytes);
    }

    private final Loop loop;
    private final Service service;
    private final SslContext tls;
    private final Duration handshakeTime;
    private final Quota handshakes = new Quota(HANDSHAKES, HANDSHAKES_PER_ADDRESS);
    private final Quota connections = new Quota(CONNECTIONS, CONNECTIONS_PER_ADDRESS);
    private final ChannelGroup streams;
    private volatile @Nullable UdpSocket udp;
    private boolean closing;

    Listener(Loop loop, HostKey key, Duration handshakeTime, Service service) throws SSLException {
        this.loop = loop;
        this.service = service;
        this.handshakeTime = handshakeTime;
        tls = Tls.build(SslContextBuilder.forServer(key.key(), key.chain()));
        streams = loop.newGroup();
    }

    /** Starts listening, and returns the port. Not for the loop's thread, since it waits. */
    int bind(InetSocketAddress local) throws IOException {
        ServerBootstrap server = loop.tcpServer().childHandler(new ChannelInitializer<SocketChannel>() {
            @Override
            protected void initChannel(SocketChannel channel) {
                accept(channel);
            }
        });
        for (int tries = 1; ; tries++) {
            ChannelFuture tcp = server.bind(local).awaitUninterruptibly();
            if (!tcp.isSuccess()) {
                throw cannotListen("TCP", local, tcp.cause());
            }
            int port = ((InetSocketAddress) tcp.channel().localAddress()).getPort();
            try {
                udp = new UdpSocket(loop, new InetSocketAddress(local.getAddress(), port), service::datagram);
                return port;
            } catch (IOException e) {
                tcp.channel().close();
                if (local.getPort() != 0 || tries == FREE_PORT_TRIES) {
                    throw cannotListen("UDP", local, e);
                }
            }
        }
    }

    private static IOException cannotListen(String protocol, InetSocketAddress local, Throwable cause) {
        InetAddress address = local.getAddress();
        return new IOException(
                "Cannot listen on " + protocol + " port " + local.getPort()
                        + (address.isAnyLocalAddress() ? "" : " of " + NetUtil.toAddressString(address)) + ": "
                        + Causes.of(cause) + ". Choose another port or address.",
                cause);
    }

    Stats.Traffic traffic() {
        UdpSocket socket = udp;
        return socket == null ? Stats.Traffic.NONE : socket.traffic();
    }

    /** For the loop's thread: closes each stream after what it has queued, then stops the loop, which frees the port. */
    void close() {
        closing = true;
        streams.newCloseFuture().addListener(closed -> loop.stop());
        List.copyOf(streams)
                .forEach(channel -> channel.pipeline().get(ControlStream.class).close());
    }

    private void accept(SocketChannel channel) {
        InetSocketAddress peer = channel.remoteAddress();
        ChannelPromise handshake = channel.newPromise();
        channel.closeFuture().addListener(closed -> handshake.cancel(false));
        // A connection that was reset while it waited to be accepted may have no address.
        if (peer == null
                || !connections.take(peer.getAddress(), channel.closeFuture())
                || !handshakes.take(peer.getAddress(), handshake)) {
            channel.close();
            return;
        }
        Future<?> limit = loop.timer(handshakeTime.toNanos(), () -> Tripwire.cut(channel));
        handshake.addListener(over -> limit.cancel(false));
        channel.pipeline()
                .addLast(
                        Tls.untimed(tls.newHandler(channel.alloc())),
                        new HttpServerCodec(),
                        new HttpObjectAggregator(0),
                        new Upgrade(handshake),
                        new Tripwire());
    }

    /** Answers a connection's one HTTP request. */
    private final class Upgrade extends SimpleChannelInboundHandler<FullHttpRequest> {
        private final ChannelPromise handshake;

        Upgrade(ChannelPromise handshake) {
            this.handshake = handshake;
        }

        @Override
        protected void channelRead0(ChannelHandlerContext context, FullHttpRequest request) {
            Channel channel = context.channel();
            if (closing || request.decoderResult().isFailure() || !request.uri().equals(ControlStream.PATH)) {
                context.writeAndFlush(new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.NOT_FOUND))
                        .addListener(ChannelFutureListener.CLOSE);
                return;
            }
            new WebSocketServerHandshaker13(ControlStream.PATH, null, false, Limits.MESSAGE_BYTES)
                    .handshake(channel, request);
            if (handshake.trySuccess()) {
                ControlStream.open(context, service::opened);
                streams.add(channel);
            }
        }
    }
}
