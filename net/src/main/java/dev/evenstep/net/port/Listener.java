package dev.evenstep.net.port;

import dev.evenstep.Limits;
import dev.evenstep.Refusal;
import dev.evenstep.Stats;
import dev.evenstep.link.DataPath;
import dev.evenstep.wire.Message.Refused;
import dev.evenstep.wire.Nanos;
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
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.function.Supplier;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** Takes control streams and datagrams on one port number, and hands them on. It knows nothing of rooms. */
@SuppressWarnings(
        "FutureReturnValueIgnored") // A failed write or close leaves a closed channel, which is all that counts.
public final class Listener {
    public static final Refusal TOO_MANY = new Refusal(
            Refusal.Reason.RATE_LIMITED,
            "The host has too many connections, or too many from your address. Try again shortly.");

    private static final int FREE_PORT_TRIES = 20;

    // A few connections beyond the bounds get as far as being told so. A flood of them is cut before it costs any TLS.
    private static final int APOLOGIES = 64;
    private static final int APOLOGIES_PER_ADDRESS = 4;
    private static final long APOLOGY_NANOS = 3 * Nanos.SECOND;

    /** How many connections and unfinished handshakes there may be, and how long a handshake may take. */
    public record Bounds(
            int connections,
            int connectionsPerAddress,
            int handshakes,
            int handshakesPerAddress,
            Duration handshakeTime) {
        // A whole room may sit behind one router and dial at once, while its broken connections are still counted.
        public static Bounds ofHost(Duration handshakeTime) {
            return new Bounds(512, 2 * Limits.MEMBERS, 256, Limits.MEMBERS, handshakeTime);
        }
    }

    /** Whatever is behind the port. */
    public interface Service {
        /** Called on the listener's loop. */
        ControlStream.Receiver opened(ControlStream stream);

        /** Called on any of the loops that read datagrams. Any thread may send on the path. */
        void datagram(DataPath from, byte[] bytes);

        /** A connection was turned away for being beyond the bounds. Called on the loop of its port. */
        default void turnedAway(InetAddress address) {}
    }

    /** What a port speaks inside TLS. */
    @FunctionalInterface
    public interface Protocol {
        /**
         * Adds a new connection's handlers.
         *
         * @param handshake to be completed within the time that the bounds give, or the connection is cut
         * @param welcome false if the connection is beyond the bounds, and is only to be told so
         */
        void open(SocketChannel channel, ChannelPromise handshake, boolean welcome);
    }

    private final Loop loop;
    private final Service service;
    private final SslContext tls;
    private final Supplier<Bounds> bounds;
    private final Quota handshakes = new Quota();
    private final Quota connections = new Quota();
    private final Quota apologies = new Quota();
    private final ChannelGroup streams;
    private volatile @Nullable UdpPort udp;
    private boolean closing;

    /** {@code bounds} is asked for each connection, so a change applies at once. */
    public Listener(Loop loop, PrivateKey key, List<X509Certificate> chain, Supplier<Bounds> bounds, Service service)
            throws SSLException {
        this.loop = loop;
        this.service = service;
        this.bounds = bounds;
        // No client resumes a session, and the JDK would keep 20,480 of them for a day.
        tls = Tls.build(SslContextBuilder.forServer(key, chain).sessionCacheSize(1));
        streams = loop.newGroup();
    }

    /** Starts listening, with datagrams on {@code readers}, and returns the port. Not for a loop's thread, since it waits. */
    public int bind(InetSocketAddress local, List<Loop> readers) throws IOException {
        ServerBootstrap server = server(loop, this::upgrade);
        for (int tries = 1; ; tries++) {
            ChannelFuture tcp = server.bind(local).awaitUninterruptibly();
            if (!tcp.isSuccess()) {
                throw cannotListen("TCP", local, tcp.cause());
            }
            int port = ((InetSocketAddress) tcp.channel().localAddress()).getPort();
            try {
                udp = new UdpPort(readers, new InetSocketAddress(local.getAddress(), port), service::datagram);
                return port;
            } catch (IOException e) {
                tcp.channel().close();
                if (local.getPort() != 0 || tries == FREE_PORT_TRIES) {
                    throw cannotListen("UDP", local, e);
                }
            }
        }
    }

    /** Opens a further TCP port, with the same key and within the same bounds, until {@code on} stops. It waits. */
    public int bindAlso(InetSocketAddress local, Loop on, Protocol protocol) throws IOException {
        ChannelFuture tcp = server(on, protocol).bind(local).awaitUninterruptibly();
        if (!tcp.isSuccess()) {
            throw cannotListen("TCP", local, tcp.cause());
        }
        return ((InetSocketAddress) tcp.channel().localAddress()).getPort();
    }

    private ServerBootstrap server(Loop on, Protocol protocol) {
        return on.tcpServer().childHandler(new ChannelInitializer<SocketChannel>() {
            @Override
            protected void initChannel(SocketChannel channel) {
                accept(channel, on, protocol);
            }
        });
    }

    private static IOException cannotListen(String protocol, InetSocketAddress local, Throwable cause) {
        InetAddress address = local.getAddress();
        return new IOException(
                "Cannot listen on " + protocol + " port " + local.getPort()
                        + (address.isAnyLocalAddress() ? "" : " of " + NetUtil.toAddressString(address)) + ": "
                        + Causes.of(cause) + ". Choose another port or address.",
                cause);
    }

    /** The HOST:PORT at which others are likeliest to reach a listener that is bound to {@code local}. */
    public static String address(InetAddress local, int port) throws IOException {
        return new Address(NetUtil.toAddressString(LanAddresses.of(local).get(0)), port).toString();
    }

    /** How many TCP connections are open. Any thread may ask. */
    public int connections() {
        return connections.total();
    }

    public Stats.Traffic traffic() {
        UdpPort socket = udp;
        return socket == null ? Stats.Traffic.NONE : socket.traffic();
    }

    /** For the loop's thread: closes each stream after what it has queued, then stops the loop, which frees the port. */
    public void close() {
        closing = true;
        streams.newCloseFuture().addListener(closed -> loop.stop());
        List.copyOf(streams)
                .forEach(channel -> channel.pipeline().get(ControlStream.class).close());
    }

    private void accept(SocketChannel channel, Loop on, Protocol protocol) {
        InetSocketAddress peer = channel.remoteAddress();
        ChannelPromise handshake = channel.newPromise();
        channel.closeFuture().addListener(closed -> handshake.cancel(false));
        // A connection that was reset while it waited to be accepted may have no address.
        if (peer == null) {
            channel.close();
            return;
        }
        InetAddress address = peer.getAddress();
        Bounds most = bounds.get();
        boolean welcome = hold(handshakes, address, most.handshakes(), most.handshakesPerAddress(), handshake)
                && hold(connections, address, most.connections(), most.connectionsPerAddress(), channel.closeFuture());
        if (!welcome) {
            service.turnedAway(address);
            if (!hold(apologies, address, APOLOGIES, APOLOGIES_PER_ADDRESS, channel.closeFuture())) {
                channel.close();
                return;
            }
        }
        Future<?> limit =
                on.timer(welcome ? most.handshakeTime().toNanos() : APOLOGY_NANOS, () -> Tripwire.cut(channel));
        handshake.addListener(over -> limit.cancel(false));
        channel.pipeline().addLast(Tls.untimed(tls.newHandler(channel.alloc())));
        protocol.open(channel, handshake, welcome);
        channel.pipeline().addLast(new Tripwire());
    }

    private void upgrade(SocketChannel channel, ChannelPromise handshake, boolean welcome) {
        channel.pipeline()
                .addLast(
                        new HttpServerCodec(),
                        new HttpObjectAggregator(0),
                        new Upgrade(handshake, welcome ? service::opened : this::apologise));
    }

    private ControlStream.Receiver apologise(ControlStream stream) {
        Future<?> unanswered = loop.timer(APOLOGY_NANOS, stream::close);
        return new ControlStream.Receiver() {
            @Override
            public void message(byte[] bytes) {
                stream.send(new Refused(TOO_MANY));
                stream.close();
            }

            @Override
            public void closed() {
                unanswered.cancel(false);
            }
        };
    }

    private static boolean hold(Quota quota, InetAddress address, int overall, int perAddress, ChannelFuture until) {
        boolean taken = quota.take(address, overall, perAddress);
        if (taken) {
            until.addListener(over -> quota.release(address));
        }
        return taken;
    }

    /** Answers a connection's one HTTP request. */
    private final class Upgrade extends SimpleChannelInboundHandler<FullHttpRequest> {
        private final ChannelPromise handshake;
        private final Function<ControlStream, ControlStream.Receiver> receivers;

        Upgrade(ChannelPromise handshake, Function<ControlStream, ControlStream.Receiver> receivers) {
            this.receivers = receivers;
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
                ControlStream.open(context, receivers);
                streams.add(channel);
            }
        }
    }
}
