package dev.evenstep.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.evenstep.Bytes;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerDomainSocketChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.QueryStringDecoder;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/** A small HTTP server on a thread of its own, which answers one request on each connection. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write or close leaves a closed channel.
public final class HttpPort implements AutoCloseable {
    /** Ample for requests that are meant to have no body. */
    public static final int SMALL_BODY_BYTES = 4096;

    /** A further one closes the oldest, so that idle ones cannot keep a request out. */
    public static final int MAX_CONNECTIONS = 8;

    private static final int TIMEOUT_SECONDS = 10;

    private final EventLoopGroup thread;
    private final int maxBodyBytes;
    private final Function<Request, Reply> handler;
    private final Channel port;
    private final Deque<Channel> connections = new ArrayDeque<>();

    /** What has been asked. */
    public record Request(String method, QueryStringDecoder target, Bytes body) {
        /** The method and the path, as in {@code GET /status}. */
        public String route() {
            return method + " " + target.path();
        }
    }

    /** An answer's status, media type and body. */
    public record Reply(int status, String type, String body) {
        public static Reply text(int status, String body) {
            return new Reply(status, "text/plain; version=0.0.4; charset=utf-8", body);
        }
    }

    /** A request with a longer body is answered with status 413. */
    public HttpPort(String name, SocketAddress address, int maxBodyBytes, Function<Request, Reply> handler)
            throws IOException {
        this.maxBodyBytes = maxBodyBytes;
        this.handler = handler;
        thread = new MultiThreadIoEventLoopGroup(
                1, new DefaultThreadFactory("evenstep-" + name, true), NioIoHandler.newFactory());
        boolean isTcp = address instanceof InetSocketAddress;
        ChannelFuture bound = new ServerBootstrap()
                .group(thread)
                .channel(isTcp ? NioServerSocketChannel.class : NioServerDomainSocketChannel.class)
                .childHandler(new ChannelInitializer<>() {
                    @Override
                    protected void initChannel(Channel channel) {
                        accept(channel);
                    }
                })
                .bind(address)
                .awaitUninterruptibly();
        port = bound.channel();
        if (!bound.isSuccess()) {
            close();
            String cause = bound.cause().getMessage();
            throw new IOException(
                    "Cannot open the " + name + " socket at " + address + ": " + cause + ".", bound.cause());
        }
    }

    public SocketAddress address() {
        return port.localAddress();
    }

    private void accept(Channel channel) {
        if (connections.size() == MAX_CONNECTIONS) {
            connections.remove().close();
        }
        connections.add(channel);
        Future<?> limit = thread.schedule(() -> channel.close(), TIMEOUT_SECONDS, TimeUnit.SECONDS);
        channel.closeFuture().addListener(closed -> {
            connections.remove(channel);
            limit.cancel(false);
        });
        channel.pipeline().addLast(new HttpServerCodec(), new HttpObjectAggregator(maxBodyBytes), new Exchange());
    }

    private final class Exchange extends SimpleChannelInboundHandler<FullHttpRequest> {
        private boolean answered;

        @Override
        protected void channelRead0(ChannelHandlerContext context, FullHttpRequest request) {
            if (answered) {
                return;
            }
            answered = true;
            Reply reply = request.decoderResult().isSuccess()
                    ? handler.apply(new Request(
                            request.method().name(),
                            new QueryStringDecoder(request.uri()),
                            Bytes.of(ByteBufUtil.getBytes(request.content()))))
                    : Reply.text(400, "That is not HTTP.\n");
            ByteBuf body = Unpooled.copiedBuffer(reply.body(), UTF_8);
            var response =
                    new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.valueOf(reply.status()), body);
            response.headers().set(HttpHeaderNames.CONTENT_TYPE, reply.type());
            HttpUtil.setKeepAlive(response, false);
            HttpUtil.setContentLength(response, body.readableBytes());
            context.writeAndFlush(response).addListener(ChannelFutureListener.CLOSE);
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            context.close();
        }
    }

    @Override
    public void close() {
        thread.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly(2, TimeUnit.SECONDS);
    }
}
