package dev.evenstep.server.htttp;

import dev.evenstep.GameType;
import dev.evenstep.Refusal;
import dev.evenstep.games.blocks.Blocks;
import dev.evenstep.net.port.IoLoop;
import dev.evenstep.net.port.PortListener;
import dev.evenstep.net.port.ProcessClock;
import dev.evenstep.time.Nanos;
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
public final class HtttpPort implements AutoCloseable {
    public static final GameType<?> GAME = Blocks.TYPE;

    static final int FRAMES_PER_SECOND = 60;
    static final long FRAME_NANOS = Nanos.SECOND / FRAMES_PER_SECOND;

    /** The system would otherwise hold megabytes of stale states for a slow reader. */
    private static final int SOCKET_BYTES = 64 << 10;
    /** A connection is cut when this much waits in the server for it. */
    private static final int BACKLOG_BYTES = 256 << 10;

    private final IoLoop loop = new IoLoop("evenstep-htttp");
    private final RoomConnector server;
    private final Set<HtttpConnection> htttpConnections = new HashSet<>();
    private boolean running;

    public HtttpPort(RoomConnector server) {
        this.server = server;
    }

    /** Listens with the key of {@code listener} and within its bounds, and returns the port. */
    public int bind(PortListener listener, InetSocketAddress local) throws IOException {
        return listener.bindAlso(local, loop, this::open);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Those are the futures that were listened to.
    private void open(SocketChannel channel, ChannelPromise handshake, Optional<Refusal> refusal) {
        channel.config().setOption(ChannelOption.SO_KEEPALIVE, true);
        channel.config()
                .setSendBufferSize(SOCKET_BYTES)
                .setWriteBufferWaterMark(new WriteBufferWaterMark(BACKLOG_BYTES, BACKLOG_BYTES));
        var htttpConnection = new HtttpConnection(
                channel, new HtttpRequestHandler(server, channel.remoteAddress()), server::allowance);
        channel.pipeline().addLast(new RequestDecoder(server::allowance), htttpConnection);
        channel.pipeline().get(SslHandler.class).handshakeFuture().addListener(tls -> {
            if (tls.isSuccess() && refusal.isEmpty()) {
                handshake.trySuccess();
            } else if (tls.isSuccess()) {
                htttpConnection.end(RequestRejection.of(refusal.orElseThrow()));
            }
        });
        htttpConnections.add(htttpConnection);
        channel.closeFuture().addListener(closed -> htttpConnections.remove(htttpConnection));
        if (!running) {
            running = true;
            loop.execute(() -> frame(ProcessClock.now()));
        }
    }

    private void frame(long due) {
        List.copyOf(htttpConnections).forEach(HtttpConnection::frame);
        running = !htttpConnections.isEmpty();
        if (running) {
            long next = Math.max(due + FRAME_NANOS, ProcessClock.now());
            // Never at once, so that the sockets get their turn however long the frames take.
            loop.after(Math.max(Nanos.MILLI, next - ProcessClock.now()), () -> frame(next));
        }
    }

    /** Passes on what the rooms last said, closes every connection, and waits for that. */
    @Override
    public void close() {
        loop.execute(() -> {
            List.copyOf(htttpConnections).forEach(HtttpConnection::frame);
            loop.stop();
        });
        loop.awaitStop();
    }
}
