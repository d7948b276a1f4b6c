package dev.evenstep.net.netty;

import dev.evenstep.Limits;
import dev.evenstep.lobby.MemoryAccount;
import dev.evenstep.lobby.MemoryAccount.Use;
import dev.evenstep.protocol.BrowserProtocol;
import dev.evenstep.protocol.ControlChannel;
import dev.evenstep.protocol.OutgoingMessage;
import dev.evenstep.transport.ReceiveQueue;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.handler.codec.http.websocketx.BinaryWebSocketFrame;
import io.netty.handler.codec.http.websocketx.CloseWebSocketFrame;
import io.netty.handler.codec.http.websocketx.PingWebSocketFrame;
import io.netty.handler.codec.http.websocketx.PongWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketCloseStatus;
import io.netty.handler.codec.http.websocketx.WebSocketFrameAggregator;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Either end of an open WebSocket, as a {@link ControlChannel}. Only its loop's thread may call it. Messages wait in its queue until
 * the socket can take them, since TLS makes a copy of all that it is given, whereas queues can share what they hold.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write closes the channel, and the receiver hears of that.
public final class ControlStream extends SimpleChannelInboundHandler<Object> implements InboundConnection {
    public static final String PATH = BrowserProtocol.PATH;

    /** What a connection is charged for its TLS state and its buffers. */
    public static final int CONNECTION_BYTES = 64 << 10;

    /** A client's own network thread pings when it has sent or had nothing for this long, whatever its game is doing. */
    public static final Duration QUIET = Duration.ofSeconds(20);

    /** The most that may wait for a slow reader. A full room's setup bytes alone come to 17 MiB. */
    private static final int BACKLOG_BYTES = ReceiveQueue.MESSAGE_BYTES;

    private static final WriteBufferWaterMark ENCRYPTED_BYTES = new WriteBufferWaterMark(8 << 10, 16 << 10);

    /** What a queued message costs beside its bytes. */
    private static final int OVERHEAD_BYTES = 32;

    /** How long a closing stream waits for its peer to take what is queued. */
    public static final Duration LINGER = Duration.ofSeconds(2);

    /** Hears from a stream, on its loop, and never inside a call to it. */
    public interface Receiver {
        void message(byte[] bytes);

        /** The connection is gone, for whatever reason. */
        void closed();
    }

    /** The host's account of a connection that it has accepted. */
    public interface Accounting {
        /** The peer has sent its first message. */
        void inUse();

        /** The stream is closing. Returns what to charge for all that is still queued, which its sender accounted for until now. */
        MemoryAccount closing();
    }

    private final InetSocketAddress peer;

    private final Channel channel;
    private final Receiver receiver;
    private final Queue<OutgoingMessage> queue = new ArrayDeque<>();
    private final AtomicLong queuedBytes = new AtomicLong();
    private int backlogBytes = BACKLOG_BYTES;

    /** Null at the end that dialled. */
    private @Nullable Accounting accounting;

    private boolean heard;
    private boolean writing;
    private boolean closeSent;
    private boolean closing;
    private boolean ponging;
    private volatile boolean peerSaidGoodbye;
    private volatile long heardAt = ProcessClock.now();

    private ControlStream(Channel channel, InetSocketAddress peer, Function<ControlStream, Receiver> receivers) {
        this.channel = channel;
        this.peer = peer;

        channel.config().setWriteBufferWaterMark(ENCRYPTED_BYTES);
        receiver = receivers.apply(this);
    }

    public static Receiver receiver(Consumer<byte[]> onMessage, Runnable onClosed) {
        return new Receiver() {
            @Override
            public void message(byte[] bytes) {
                onMessage.accept(bytes);
            }

            @Override
            public void closed() {
                onClosed.run();
            }
        };
    }

    /** Takes the place of {@code upgrade}, the handler that has just finished the WebSocket handshake with {@code peer}. */
    public static ControlStream open(
            ChannelHandlerContext upgrade, InetSocketAddress peer, Function<ControlStream, Receiver> receivers) {
        var stream = new ControlStream(upgrade.channel(), peer, receivers);
        upgrade.pipeline()
                .addBefore(upgrade.name(), null, new WebSocketFrameAggregator(Limits.MESSAGE_BYTES))
                .replace(upgrade.handler(), null, stream);
        return stream;
    }

    @Override
    public void send(byte[] message) {
        send(new OutgoingMessage.Encoded(message));
    }

    @Override
    public void send(OutgoingMessage message) {
        if (closing) {
            return;
        }
        queue.add(message);
        queuedBytes.addAndGet(message.size() + OVERHEAD_BYTES);
        write();
        if (queuedBytes() > backlogBytes) {
            cut();
        }
    }

    /** Any thread may ask. */
    @Override
    public long queuedBytes() {
        return queuedBytes.get();
    }

    @Override
    public boolean isPeerAlive() {
        return ProcessClock.now() - heardAt < 2 * QUIET.toNanos();
    }

    private OutgoingMessage dequeue() {
        OutgoingMessage message = queue.remove();
        queuedBytes.addAndGet(-message.size() - OVERHEAD_BYTES);
        return message;
    }

    private void write() {
        // A write may itself make the channel writable again, and so lead back here.
        if (writing) {
            return;
        }
        writing = true;
        while (!queue.isEmpty() && channel.isWritable()) {
            channel.writeAndFlush(
                    new BinaryWebSocketFrame(Unpooled.wrappedBuffer(dequeue().encode())));
        }
        if (closing && queue.isEmpty() && !closeSent) {
            closeSent = true;
            channel.writeAndFlush(new CloseWebSocketFrame(WebSocketCloseStatus.NORMAL_CLOSURE));
        }
        writing = false;
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext context) {
        write();
    }

    public void countIn(Accounting accounting) {
        this.accounting = accounting;
    }

    // The peer closes the socket. Closing it here with input unread would reset it, and could destroy the last
    // messages.
    @Override
    public void close() {
        if (!closing) {
            closing = true;
            if (accounting != null && channel.isOpen()) {
                chargeQueue(accounting.closing());
            }
            write();
            Future<?> limit = channel.eventLoop()
                    .schedule(() -> CloseOnError.cut(channel), LINGER.toNanos(), TimeUnit.NANOSECONDS);
            channel.closeFuture().addListener(closed -> limit.cancel(false));
        }
    }

    private void chargeQueue(MemoryAccount memory) {
        if (!queue.isEmpty() && !memory.hold(CONNECTION_BYTES + queuedBytes(), Use.MATCH)) {
            // The last message says why the stream ends.
            while (queue.size() > 1) {
                dequeue();
            }
            memory.hold(CONNECTION_BYTES, Use.MATCH);
        }
    }

    /** Pings the peer whenever it has been silent for {@code quiet}, and cuts the stream if it stays so for as long again. */
    public void keepAlive(Duration quiet) {
        channel.pipeline().addFirst(new KeepAlive(quiet));
    }

    /** Puts {@code handler} between the WebSocket's whole frames and this stream, in both directions. */
    public void interpose(ChannelHandler handler) {
        channel.pipeline().addBefore(channel.pipeline().context(this).name(), null, handler);
    }

    /** Cuts the stream if ever more than this waits for its peer to read it. */
    public void limitBacklog(int bytes) {
        backlogBytes = bytes;
    }

    @Override
    public InetSocketAddress peer() {
        return peer;
    }

    @Override
    public void cut() {
        CloseOnError.cut(channel);
    }

    /** Whether the peer closed the stream itself, or answered its closing. Any thread may ask. */
    public boolean peerSaidGoodbye() {
        return peerSaidGoodbye;
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, Object frame) {
        heardAt = ProcessClock.now();
        if (frame instanceof BinaryWebSocketFrame message) {
            if (!heard && !closing && accounting != null) {
                accounting.inUse();
            }
            heard = true;
            receiver.message(ByteBufUtil.getBytes(message.content()));
        } else if (frame instanceof CloseWebSocketFrame) {
            peerSaidGoodbye = true;
            close();
            channel.close();
        } else if (frame instanceof PingWebSocketFrame ping) {
            // One pong at a time, or a stranger that pings and never reads could fill the whole backlog.
            if (!ponging && !closing) {
                ponging = true;
                channel.writeAndFlush(new PongWebSocketFrame(ping.content().retain()))
                        .addListener(sent -> ponging = false);
            }
        } else if (!(frame instanceof PongWebSocketFrame)) {
            CloseOnError.cut(channel);
        }
    }

    // Netty always fires this from a task of its own, even when a write is what closed the channel.
    @Override
    public void channelInactive(ChannelHandlerContext context) {
        closing = true;
        while (!queue.isEmpty()) {
            dequeue();
        }
        receiver.closed();
    }
}
