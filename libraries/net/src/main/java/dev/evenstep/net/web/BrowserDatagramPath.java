package dev.evenstep.net.web;

import dev.evenstep.net.netty.ProcessClock;
import dev.evenstep.protocol.BrowserProtocol;
import dev.evenstep.protocol.MessageCodec;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPromise;
import io.netty.handler.codec.http.websocketx.BinaryWebSocketFrame;
import io.netty.handler.codec.http.websocketx.TextWebSocketFrame;
import org.jspecify.annotations.Nullable;

/**
 * Sits in a browser's WebSocket, and moves the datagrams that are tunnelled there to WebTransport and back, as {@link BrowserProtocol}
 * describes. The room sees one tunnel either way.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write closes the channel.
final class BrowserDatagramPath extends ChannelDuplexHandler {
    /** Leave to open a session for this path. */
    interface Offer {
        /** Returns what to tell the browser. */
        String open(BrowserDatagramPath path);

        void withdraw();
    }

    private final Offer offer;

    /** Null until the offer is open. */
    private @Nullable ChannelHandlerContext webSocket;

    private @Nullable WebTransportSession session;
    private boolean browserUsesSession;
    private long sessionHeardAt;

    BrowserDatagramPath(Offer offer) {
        this.offer = offer;
    }

    private static boolean isTunnelled(ByteBuf message) {
        return message.isReadable() && message.getByte(message.readerIndex()) == MessageCodec.TUNNELLED_TYPE;
    }

    /** It replaces any earlier session. */
    void use(WebTransportSession next) {
        closeSession();
        session = next;
    }

    private void closeSession() {
        if (session != null) {
            session.close();
        }
    }

    void onDatagram(ByteBuf datagram) {
        sessionHeardAt = ProcessClock.now();
        if (webSocket != null && isTunnelled(datagram)) {
            browserUsesSession = true;
            webSocket.fireChannelRead(new BinaryWebSocketFrame(datagram.retain()));
        } else if (session != null && datagram.readableBytes() == 1) {
            session.send(datagram.retain());
        }
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object frame) {
        if (frame instanceof BinaryWebSocketFrame message && isTunnelled(message.content())) {
            browserUsesSession = false;
            if (webSocket == null) {
                webSocket = context;
                context.writeAndFlush(new TextWebSocketFrame(offer.open(this)));
            }
        }
        context.fireChannelRead(frame);
    }

    @Override
    public void write(ChannelHandlerContext context, Object frame, ChannelPromise promise) {
        if (session != null
                && browserUsesSession
                && ProcessClock.now() - sessionHeardAt < BrowserProtocol.PROBE_TIMEOUT
                && frame instanceof BinaryWebSocketFrame message
                && isTunnelled(message.content())
                && session.canCarry(message.content())) {
            session.send(message.content());
            promise.trySuccess();
        } else {
            context.write(frame, promise);
        }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        if (webSocket != null) {
            webSocket = null;
            offer.withdraw();
            closeSession();
        }
        context.fireChannelInactive();
    }
}
