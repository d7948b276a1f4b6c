package dev.evenstep.net.host;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Limits;
import dev.evenstep.Refusal;
import dev.evenstep.Stats;
import dev.evenstep.net.HostKey;
import dev.evenstep.net.address.Address;
import dev.evenstep.net.address.LanAddresses;
import dev.evenstep.net.netty.CloseOnError;
import dev.evenstep.net.netty.ControlStream;
import dev.evenstep.net.netty.ControlStream.Receiver;
import dev.evenstep.net.netty.FailureText;
import dev.evenstep.net.netty.IoLoop;
import dev.evenstep.net.netty.Tls;
import dev.evenstep.net.netty.UdpPort;
import dev.evenstep.net.netty.UpgradeHeaders;
import dev.evenstep.net.web.WebSite;
import dev.evenstep.net.web.WebTransportServer;
import dev.evenstep.protocol.BrowserProtocol;
import dev.evenstep.protocol.DatagramHeader;
import dev.evenstep.protocol.Message.Refused;
import dev.evenstep.time.Nanos;
import dev.evenstep.transport.DatagramSender;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelPromise;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.group.ChannelGroup;
import io.netty.channel.socket.SocketChannel;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.EmptyHttpHeaders;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.websocketx.WebSocketServerHandshaker13;
import io.netty.handler.ssl.OptionalSslHandler;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslHandler;
import io.netty.util.NetUtil;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** Takes control streams and datagrams, by default on one port number, and hands them on. It knows nothing of rooms. */
@SuppressWarnings(
        "FutureReturnValueIgnored") // A failed write or close leaves a closed channel, which is all that counts.
public final class PortListener {
    private static final int FREE_PORT_TRIES = 20;

    /** How long a connection that is beyond the bounds is kept, in order to be told so. */
    private static final long REFUSAL_TIMEOUT = 3 * Nanos.SECOND;

    /**
     * How many connections and unfinished handshakes there may be, and how long a handshake may take.
     *
     * @param sockets how many TCP connections of any kind the process has file descriptors for
     */
    public record Bounds(
            int sockets,
            int connections,
            int connectionsPerAddress,
            int handshakes,
            int handshakesPerAddress,
            Duration handshakeTime) {
        // A whole room may sit behind one router and dial at once, while its broken connections are still counted.
        public static Bounds ofHost(Duration handshakeTime) {
            return new Bounds(Integer.MAX_VALUE, 512, 2 * Limits.MEMBERS, 256, Limits.MEMBERS, handshakeTime);
        }
    }

    /** Whatever is behind the port. */
    public interface Service {
        /** Called on the listener's loop. */
        Receiver opened(ControlStream stream);

        /** Called on any of the loops that read datagrams. Any thread may send on the path. */
        void datagram(DatagramSender from, byte[] bytes);

        /** The {@link UpgradeHeaders} for the answer to a WebSocket upgrade. */
        default HttpHeaders upgradeHeaders() {
            return EmptyHttpHeaders.INSTANCE;
        }

        /** A connection was beyond the bounds, and is told {@code why}, or without that is cut. Called on the loop of its port. */
        default void turnedAway(InetAddress address, Optional<Refusal> why) {}

        /** The system would not accept a connection, most likely for lack of file descriptors. */
        default void acceptFailed(Throwable cause) {}
    }

    /** What a port speaks inside TLS. */
    @FunctionalInterface
    public interface Protocol {
        /**
         * Adds a new connection's handlers.
         *
         * @param handshake to be completed within the time that the bounds give, or the connection is cut
         * @param refusal why the connection is beyond the bounds, and is only to be told so
         */
        void open(SocketChannel channel, ChannelPromise handshake, Optional<Refusal> refusal);
    }

    private final IoLoop loop;
    private final Service service;
    private final ConnectionLimiter limiter;
    private final ClientAddressResolver clientAddresses;
    private final ChannelGroup streams;
    private volatile @Nullable SslContext tls;
    private volatile @Nullable UdpPort udp;
    private volatile Optional<WebSite> site = Optional.empty();
    private volatile Optional<WebTransportServer> webTransport = Optional.empty();
    private boolean closing;

    /** Give it a {@linkplain #useKey key} before it is bound. */
    public PortListener(
            IoLoop loop, ConnectionLimiter limiter, ClientAddressResolver clientAddresses, Service service) {
        this.loop = loop;
        this.limiter = limiter;
        this.clientAddresses = clientAddresses;
        this.service = service;
        streams = loop.newGroup();
    }

    /** Shows this key to new connections. Those that are open go on as they are. Any thread may call it. */
    public void useKey(HostKey key) throws SSLException {
        // No client resumes a session, and the JDK would keep 20,480 of them for a day.
        tls = Tls.build(SslContextBuilder.forServer(key.key(), key.chain()).sessionCacheSize(1));
    }

    /** Also serves a page, and offers its browsers WebTransport if the optional library for that is here. Not for a loop's thread. */
    public void serve(WebSite page) {
        site = Optional.of(page);
        try {
            webTransport = WebTransportServer.start(loop);
        } catch (NoClassDefFoundError withoutHttp3) {
            // Browsers then keep their datagrams on the WebSocket.
        }
    }

    /** Starts listening, and returns the TCP port. Not for a loop's thread, since it waits. */
    public int bind(InetSocketAddress local, UdpPort.Plan datagrams) throws IOException {
        ServerBootstrap server = server(loop, this::acceptStream);
        for (int tries = 1; ; tries++) {
            Channel tcp = bind(server, local);
            int port = ((InetSocketAddress) tcp.localAddress()).getPort();
            var udpLocal =
                    new InetSocketAddress(datagrams.address(), datagrams.port().orElse(port));
            try {
                udp = new UdpPort(datagrams, udpLocal, this::onDatagram);
                return port;
            } catch (IOException e) {
                tcp.close();
                if (local.getPort() != 0 || datagrams.port().isPresent() || tries == FREE_PORT_TRIES) {
                    throw cannotListen("UDP", udpLocal, e);
                }
            }
        }
    }

    private void onDatagram(UdpPort.Route from, byte[] bytes) {
        if (DatagramHeader.isQuic(bytes)) {
            webTransport.ifPresent(server -> server.receive(from, bytes));
        } else if (bytes.length <= Limits.DATAGRAM_BYTES) {
            service.datagram(from, bytes);
        }
    }

    /** Opens a further TCP port, for clients that come directly, with the same key and within the same bounds, until {@code on} stops. It waits. */
    public int bindAlso(InetSocketAddress local, IoLoop on, Protocol protocol) throws IOException {
        ServerBootstrap server = server(on, (channel, slot) -> {
            if (identify(channel, slot, channel.remoteAddress())) {
                addTls(channel);
                slot.handshake().addListener(done -> slot.inUse());
                protocol.open(channel, slot.handshake(), slot.refusal());
                channel.pipeline().addLast(new CloseOnError());
            }
        });
        return ((InetSocketAddress) bind(server, local).localAddress()).getPort();
    }

    private static Channel bind(ServerBootstrap server, InetSocketAddress local) throws IOException {
        ChannelFuture tcp = server.bind(local).awaitUninterruptibly();
        if (!tcp.isSuccess()) {
            throw cannotListen("TCP", local, tcp.cause());
        }
        return tcp.channel();
    }

    private ServerBootstrap server(IoLoop on, BiConsumer<SocketChannel, ConnectionLimiter.Slot> accepted) {
        return on.tcpServer().handler(new AcceptFailures()).childHandler(new ChannelInitializer<SocketChannel>() {
            @Override
            protected void initChannel(SocketChannel channel) {
                ConnectionLimiter.Slot slot = limiter.open(channel);
                // A connection that was reset while it waited to be accepted may have no address.
                InetSocketAddress peer = channel.remoteAddress();
                if (slot != null && peer != null) {
                    cutUnless(slot.handshake(), channel, limiter.handshakeTime().toNanos());
                    accepted.accept(channel, slot);
                    return;
                } else if (peer != null) {
                    service.turnedAway(peer.getAddress(), Optional.empty());
                }
                channel.close();
            }
        });
    }

    private static IOException cannotListen(String protocol, InetSocketAddress local, Throwable cause) {
        InetAddress address = local.getAddress();
        String of = address.isAnyLocalAddress() ? "" : " of " + NetUtil.toAddressString(address);
        String failure =
                "Cannot listen on " + protocol + " port " + local.getPort() + of + ": " + FailureText.of(cause);
        return new IOException(failure + ". Choose another port or address.", cause);
    }

    /** The HOST:PORT at which others are likeliest to reach a listener that is bound to {@code local}. */
    public static Address address(InetAddress local, int port) throws IOException {
        return new Address(NetUtil.toAddressString(LanAddresses.of(local).get(0)), port);
    }

    /** How many TCP connections are open. Any thread may ask. */
    public int connections() {
        return limiter.connections();
    }

    /** The UDP side, once it is bound. */
    public UdpPort udp() {
        return requireNonNull(udp);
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

    private static void cutUnless(ChannelPromise done, Channel channel, long nanos) {
        Future<?> limit = channel.eventLoop().schedule(() -> CloseOnError.cut(channel), nanos, TimeUnit.NANOSECONDS);
        done.addListener(over -> limit.cancel(false));
    }

    /** Counts a connection against its client, and returns false if that has closed it. */
    private boolean identify(Channel channel, ConnectionLimiter.Slot slot, InetSocketAddress client) {
        boolean kept = slot.identify(client.getAddress());
        if (slot.refusal().isPresent()) {
            service.turnedAway(client.getAddress(), kept ? slot.refusal() : Optional.empty());
            cutUnless(slot.handshake(), channel, REFUSAL_TIMEOUT);
        }
        if (!kept) {
            channel.close();
        }
        return kept;
    }

    private void addTls(Channel channel) {
        channel.pipeline().addLast(Tls.untimed(requireNonNull(tls).newHandler(channel.alloc())));
    }

    /** Adds TLS unless the client's first bytes are something else. */
    private void addOptionalTls(Channel channel) {
        channel.pipeline().addLast(new OptionalSslHandler(requireNonNull(tls)) {
            @Override
            protected SslHandler newSslHandler(ChannelHandlerContext context, SslContext keys) {
                return Tls.untimed(super.newSslHandler(context, keys));
            }
        });
    }

    private void acceptStream(SocketChannel channel, ConnectionLimiter.Slot slot) {
        clientAddresses.open(channel, client -> {
            if (client.isEmpty() || identify(channel, slot, client.get())) {
                if (site.flatMap(WebSite::plainHttp).isPresent()) {
                    addOptionalTls(channel);
                } else if (!clientAddresses.isPlain()) {
                    addTls(channel);
                }
                channel.pipeline().addLast(new HttpServerCodec(), new HttpObjectAggregator(0));
                channel.pipeline().addLast(new RequestHandler(slot, client), new CloseOnError());
            }
        });
    }

    private Receiver refuse(ControlStream stream, Refusal why) {
        Future<?> unanswered = loop.timer(REFUSAL_TIMEOUT, stream::close);
        Consumer<byte[]> answer = first -> {
            stream.send(new Refused(why));
            stream.close();
        };
        return ControlStream.receiver(answer, () -> unanswered.cancel(false));
    }

    @ChannelHandler.Sharable
    private final class AcceptFailures extends ChannelInboundHandlerAdapter {
        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            service.acceptFailed(cause);
            context.fireExceptionCaught(cause);
        }
    }

    /** Answers a connection's one HTTP request: with a control stream, or with a file of the page. */
    private final class RequestHandler extends SimpleChannelInboundHandler<FullHttpRequest> {
        private final ConnectionLimiter.Slot slot;
        private final Optional<InetSocketAddress> knownClient;

        RequestHandler(ConnectionLimiter.Slot slot, Optional<InetSocketAddress> knownClient) {
            this.slot = slot;
            this.knownClient = knownClient;
        }

        @Override
        protected void channelRead0(ChannelHandlerContext context, FullHttpRequest request) {
            Channel channel = context.channel();
            // A proxy may pass on the prefix under which it serves this host, or may strip it.
            boolean isUpgrade = request.uri().endsWith(ControlStream.PATH);
            boolean isUnprotected = channel.pipeline().get(SslHandler.class) == null && !clientAddresses.isPlain();
            boolean isForPage =
                    site.filter(page -> page.isServed(!isUnprotected)).isPresent();
            if (closing || request.decoderResult().isFailure() || !(isUpgrade || isForPage)) {
                context.writeAndFlush(new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.NOT_FOUND))
                        .addListener(ChannelFutureListener.CLOSE);
                return;
            }
            if (slot.handshake().isDone()
                    || (isUnprotected && !site.orElseThrow().admitsPlain(channel, request, isUpgrade))) {
                return;
            }
            InetSocketAddress client = knownClient.orElseGet(
                    () -> clientAddresses.forwardedFor((InetSocketAddress) channel.remoteAddress(), request.headers()));
            if (knownClient.isEmpty() && !identify(channel, slot, client)) {
                return;
            }
            if (isUpgrade) {
                upgrade(context, request, client);
            } else if (slot.refusal().isPresent()) {
                WebSite.refuse(
                        channel,
                        HttpResponseStatus.SERVICE_UNAVAILABLE,
                        slot.refusal().get().message());
            } else if (slot.handshake().trySuccess()) {
                channel.config().setAutoRead(false);
                site.orElseThrow().serve(channel, request);
            }
        }

        private void upgrade(ChannelHandlerContext context, FullHttpRequest request, InetSocketAddress client) {
            Channel channel = context.channel();
            HttpHeaders headers = service.upgradeHeaders();
            var handshaker = new WebSocketServerHandshaker13(
                    ControlStream.PATH, BrowserProtocol.SUBPROTOCOL, false, Limits.MESSAGE_BYTES);
            handshaker.handshake(channel, request, headers, channel.newPromise());
            if (slot.handshake().trySuccess()) {
                Optional<Refusal> refusal = slot.refusal();
                Function<ControlStream, Receiver> receivers =
                        stream -> refusal.isPresent() ? refuse(stream, refusal.get()) : service.opened(stream);
                ControlStream opened = ControlStream.open(context, client, receivers);
                opened.countIn(slot);
                streams.add(channel);
                if (handshaker.selectedSubprotocol() != null) {
                    // A browser cannot ping, but it answers pings even while its page is frozen.
                    opened.keepAlive(ControlStream.QUIET);
                    webTransport.ifPresent(server -> server.attach(opened, headers.get(UpgradeHeaders.UDP, "")));
                }
            }
        }
    }
}
