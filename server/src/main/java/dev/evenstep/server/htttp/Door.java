package dev.evenstep.server.htttp;

import dev.evenstep.GameType;
import dev.evenstep.Refusal;
import dev.evenstep.games.blocks.Blocks;
import dev.evenstep.net.port.Clock;
import dev.evenstep.net.port.Listener;
import dev.evenstep.net.port.Loop;
import dev.evenstep.wire.Nanos;
import io.netty.channel.ChannelOption;
import io.netty.channel.ChannelPromise;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.channel.socket.SocketChannel;
import io.netty.handler.ssl.SslHandler;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The HTTTP port, and the one thread that runs its connections and their members, so that no room waits for them. */
public final class Door implements AutoCloseable {
    public static final GameType<?> GAME = Blocks.TYPE;

    static final int FRAMES_PER_SECOND = 60;
    static final long FRAME_NANOS = Nanos.SECOND / FRAMES_PER_SECOND;

    /** The system would otherwise hold megabytes of stale states for a slow reader. */
    private static final int SOCKET_BYTES = 64 << 10;
    /** A connection is cut when this much waits in the server for it. */
    private static final int BACKLOG_BYTES = 256 << 10;

    private final Loop loop = new Loop("evenstep-htttp");
    private final Venue venue;
    private final Set<Conversation> conversations = new HashSet<>();
    private boolean running;

    public Door(Venue venue) {
        this.venue = venue;
    }

    /** Listens with the key of {@code listener} and within its bounds, and returns the port. */
    public int bind(Listener listener, InetSocketAddress local) throws IOException {
        return listener.bindAlso(local, loop, this::open);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Those are the futures that were listened to.
    private void open(SocketChannel channel, ChannelPromise handshake, Optional<Refusal> refusal) {
        channel.config().setOption(ChannelOption.SO_KEEPALIVE, true);
        channel.config()
                .setSendBufferSize(SOCKET_BYTES)
                .setWriteBufferWaterMark(new WriteBufferWaterMark(BACKLOG_BYTES, BACKLOG_BYTES));
        var conversation = new Conversation(channel, new Desk(venue, channel.remoteAddress()), venue::allowance);
        channel.pipeline().addLast(new RequestDecoder(venue::allowance), conversation);
        channel.pipeline().get(SslHandler.class).handshakeFuture().addListener(tls -> {
            if (tls.isSuccess() && refusal.isEmpty()) {
                handshake.trySuccess();
            } else if (tls.isSuccess()) {
                conversation.end(Rejection.of(refusal.orElseThrow()));
            }
        });
        conversations.add(conversation);
        channel.closeFuture().addListener(closed -> conversations.remove(conversation));
        if (!running) {
            running = true;
            loop.execute(() -> frame(Clock.now()));
        }
    }

    private void frame(long due) {
        List.copyOf(conversations).forEach(Conversation::frame);
        running = !conversations.isEmpty();
        if (running) {
            long next = Math.max(due + FRAME_NANOS, Clock.now());
            // Never at once, so that the sockets get their turn however long the frames take.
            loop.after(Math.max(Nanos.MILLI, next - Clock.now()), () -> frame(next));
        }
    }

    /** Passes on what the rooms last said, closes every connection, and waits for that. */
    @Override
    public void close() {
        loop.execute(() -> {
            List.copyOf(conversations).forEach(Conversation::frame);
            loop.stop();
        });
        loop.awaitStop();
    }
}
