package dev.evenstep.net.web;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http3.DefaultHttp3HeadersFrame;
import io.netty.handler.codec.http3.Http3DataFrame;
import io.netty.handler.codec.http3.Http3Headers;
import io.netty.handler.codec.http3.Http3HeadersFrame;
import io.netty.handler.codec.http3.Http3RequestStreamInboundHandler;
import io.netty.handler.codec.quic.QuicChannel;
import io.netty.handler.codec.quic.QuicDatagramExtensionEvent;
import io.netty.handler.codec.quic.QuicStreamChannel;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One QUIC connection, whose first request opens a WebTransport session by an offer's key. It carries datagrams and nothing else. */
@SuppressWarnings("FutureReturnValueIgnored") // A datagram that cannot be sent is a lost one.
final class WebTransportSession extends SimpleChannelInboundHandler<ByteBuf> {
    /** Each datagram begins with a quarter of the id of its session's stream. The first request has stream 0. */
    private static final byte[] SESSION_PREFIX = {0};

    private static final int CONNECT_TIMEOUT_SECONDS = 5;

    private final QuicChannel connection;
    private final Function<String, Optional<BrowserDatagramPath>> offers;
    private final Future<?> connectLimit;
    private @Nullable BrowserDatagramPath path;
    private int maxDatagramBytes;

    WebTransportSession(QuicChannel connection, Function<String, Optional<BrowserDatagramPath>> offers) {
        this.connection = connection;
        this.offers = offers;
        connectLimit = connection.eventLoop().schedule(this::close, CONNECT_TIMEOUT_SECONDS, TimeUnit.SECONDS);
    }

    boolean canCarry(ByteBuf datagram) {
        return connection.isActive() && SESSION_PREFIX.length + datagram.readableBytes() <= maxDatagramBytes;
    }

    /** Releases {@code datagram}. */
    void send(ByteBuf datagram) {
        connection.writeAndFlush(Unpooled.wrappedBuffer(Unpooled.wrappedBuffer(SESSION_PREFIX), datagram));
    }

    void close() {
        connection.close();
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, ByteBuf datagram) {
        if (path != null
                && datagram.readableBytes() > SESSION_PREFIX.length
                && datagram.readByte() == SESSION_PREFIX[0]) {
            path.onDatagram(datagram);
        }
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
        if (event instanceof QuicDatagramExtensionEvent datagrams) {
            maxDatagramBytes = datagrams.maxLength();
        }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        close();
    }

    /** Answers the request, whose stream then stays open for as long as the session does. */
    final class ConnectHandler extends Http3RequestStreamInboundHandler {
        @Override
        protected void channelRead(ChannelHandlerContext context, Http3HeadersFrame frame) {
            Http3Headers request = frame.headers();
            boolean asksForSession = ((QuicStreamChannel) context.channel()).streamId() == 0
                    && "webtransport".contentEquals(String.valueOf(request.protocol()));
            Optional<BrowserDatagramPath> offered =
                    offers.apply(String.valueOf(request.path()).replaceFirst("/", ""));
            if (path != null || !asksForSession || offered.isEmpty()) {
                close();
                return;
            }
            connectLimit.cancel(false);
            path = offered.get();
            path.use(WebTransportSession.this);
            var answer = new DefaultHttp3HeadersFrame();
            answer.headers().status("200").add("sec-webtransport-http3-draft", "draft02");
            context.writeAndFlush(answer);
        }

        @Override
        protected void channelRead(ChannelHandlerContext context, Http3DataFrame frame) {
            frame.release();
        }

        @Override
        protected void channelInputClosed(ChannelHandlerContext context) {
            close();
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            close();
        }
    }
}
