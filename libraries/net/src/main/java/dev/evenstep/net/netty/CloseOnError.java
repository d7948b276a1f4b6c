package dev.evenstep.net.netty;

import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;

/** Ends a TCP connection, silently, at its first error or when its peer lets too much pile up unread. */
@SuppressWarnings("FutureReturnValueIgnored") // Closing a socket has no failure to act on.
public final class CloseOnError extends ChannelInboundHandlerAdapter {
    /** Closes the socket itself, past TLS, whose goodbye would wait behind whatever is unsent. */
    public static void cut(Channel channel) {
        ChannelHandlerContext first = channel.pipeline().firstContext();
        if (first != null) {
            first.close();
        }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        cut(context.channel());
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext context) {
        if (!context.channel().isWritable()) {
            cut(context.channel());
        }
    }
}
