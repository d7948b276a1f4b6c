package dev.evenstep.htttp;

import dev.evenstep.GameType;
import dev.evenstep.Refusal;
import dev.evenstep.Transport;
import dev.evenstep.games.blocks.Blocks;
import dev.evenstep.lobby.MemberLimits;
import dev.evenstep.net.host.PortListener;
import dev.evenstep.net.host.ProtocolGateway;
import dev.evenstep.net.netty.IoLoop;
import dev.evenstep.net.netty.ProcessClock;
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
import java.util.function.Function;
import java.util.function.Supplier;

/** The HTTTP port, and the one thread that runs its connections and their members, so that no room waits for them. */
public final class HtttpGateway implements ProtocolGateway {
    static final GameType<?> GAME = Blocks.TYPE;

    static final int FRAMES_PER_SECOND = 60;
    static final long FRAME_NANOS = Nanos.SECOND / FRAMES_PER_SECOND;

    /** The system would otherwise hold megabytes of stale states for a slow reader. */
    private static final int SOCKET_BYTES = 64 << 10;
    /** A connection is cut when this much waits in the server for it. */
    private static final int BACKLOG_BYTES = 256 << 10;

    private final IoLoop loop = new IoLoop("evenstep-htttp");

    private final Set<HtttpConnection> connections = new HashSet<>();
    private boolean running;

    @Override
    public GameType<?> game() {
        return GAME;
    }

    @Override
    public int open(
            PortListener listener,
            InetSocketAddress local,
            Function<InetSocketAddress, Transport> server,
            Supplier<MemberLimits> limits)
            throws IOException {
        return listener.bindAlso(
                local,
                loop,
                (channel, handshake, refusal) ->
                        accept(channel, handshake, refusal, server.apply(channel.remoteAddress()), limits));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Those are the futures that were listened to.
    private void accept(
            SocketChannel channel,
            ChannelPromise handshake,
            Optional<Refusal> refusal,
            Transport server,
            Supplier<MemberLimits> limits) {
        channel.config().setOption(ChannelOption.SO_KEEPALIVE, true);
        channel.config()
                .setSendBufferSize(SOCKET_BYTES)
                .setWriteBufferWaterMark(new WriteBufferWaterMark(BACKLOG_BYTES, BACKLOG_BYTES));
        var connection = new HtttpConnection(channel, new HtttpRequestHandler(server), limits);
        channel.pipeline().addLast(new RequestDecoder(limits), connection);
        channel.pipeline().get(SslHandler.class).handshakeFuture().addListener(tls -> {
            if (tls.isSuccess() && refusal.isEmpty()) {
                handshake.trySuccess();
            } else if (tls.isSuccess()) {
                connection.end(RequestRejection.of(refusal.orElseThrow()));
            }
        });
        connections.add(connection);
        channel.closeFuture().addListener(closed -> connections.remove(connection));
        if (!running) {
            running = true;
            loop.execute(() -> frame(ProcessClock.now()));
        }
    }

    private void frame(long due) {
        List.copyOf(connections).forEach(HtttpConnection::frame);
        running = !connections.isEmpty();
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
            List.copyOf(connections).forEach(HtttpConnection::frame);
            loop.stop();
        });
        loop.awaitStop();
    }
}
