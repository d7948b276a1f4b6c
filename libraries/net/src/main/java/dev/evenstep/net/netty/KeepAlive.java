package dev.evenstep.net.netty;

import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.http.websocketx.PingWebSocketFrame;
import io.netty.handler.timeout.IdleState;
import io.netty.handler.timeout.IdleStateEvent;
import io.netty.handler.timeout.IdleStateHandler;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/**
 * Pings a WebSocket that has brought nothing for a while, and cuts it if it then brings nothing for as long again. Steady
 * play leaves the stream silent, and NATs and proxies forget a silent one. It goes first in the pipeline, so that any byte counts.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A ping that cannot be written gets no answer.
final class KeepAlive extends IdleStateHandler {
    KeepAlive(Duration quiet) {
        super(quiet.toNanos(), quiet.toNanos(), 0, TimeUnit.NANOSECONDS);
    }

    @Override
    protected void channelIdle(ChannelHandlerContext context, IdleStateEvent silence) {
        // It also pings when it has sent nothing, which tells the room that this process lives.
        if (silence.isFirst() || silence.state() == IdleState.WRITER_IDLE) {
            context.channel().writeAndFlush(new PingWebSocketFrame());
        } else {
            CloseOnError.cut(context.channel());
        }
    }
}
