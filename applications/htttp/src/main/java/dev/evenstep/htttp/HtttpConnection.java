package dev.evenstep.htttp;

import dev.evenstep.lobby.MemberLimits;
import dev.evenstep.net.netty.CloseOnError;
import dev.evenstep.net.netty.ProcessClock;
import dev.evenstep.time.Nanos;
import dev.evenstep.time.TokenBucket;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import java.util.ArrayDeque;
import java.util.Optional;
import java.util.Queue;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One connection: it answers requests in their order, within the allowance, and pushes states as they are taken. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write or close leaves a closed channel.
final class HtttpConnection extends SimpleChannelInboundHandler<Object> {
    private static final Logger LOG = LoggerFactory.getLogger(HtttpConnection.class);
    private static final int MAX_WAITING = 64;
    private static final int BURST_SECONDS = 2;

    /** Long enough to type a JOIN with one finger. */
    private static final long ROOMLESS_TIMEOUT = 120 * Nanos.SECOND;

    private static final long READER_TIMEOUT = 30 * Nanos.SECOND;
    /** Closing with input unread would reset the connection, and could destroy the last reply. */
    private static final long LINGER = Nanos.SECOND / 2;

    private final Channel channel;
    private final HtttpRequestHandler handler;
    private final Supplier<MemberLimits> allowance;
    private final TokenBucket budget = new TokenBucket();
    private final Queue<Supplier<HtttpRequestHandler.Answer>> waiting = new ArrayDeque<>();
    private HtttpRequestHandler.@Nullable Answer current;
    private ChannelFuture pushed;
    private long pushedAt;
    private long inRoomAt = ProcessClock.now();
    private long closeAt = Nanos.NEVER;
    private int pushCredit;

    HtttpConnection(Channel channel, HtttpRequestHandler handler, Supplier<MemberLimits> allowance) {
        this.channel = channel;
        this.handler = handler;
        this.allowance = allowance;
        pushed = channel.newSucceededFuture();
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, Object message) {
        int rate = allowance.get().messagesPerSecond();
        if (closeAt != Nanos.NEVER) {
            return;
        } else if (message instanceof RequestRejection unread && unread.status != 400) {
            end(unread);
        } else if (waiting.size() == MAX_WAITING
                || !budget.tryConsume(1, BURST_SECONDS * rate, rate, ProcessClock.now())) {
            end(RequestRejection.tooFast());
        } else {
            waiting.add(() -> message instanceof Request request
                    ? handler.answer(request)
                    : HtttpRequestHandler.at(((RequestRejection) message).reply()));
            guard(this::answer);
        }
    }

    void frame() {
        long now = ProcessClock.now();
        inRoomAt = handler.guest().isPresent() ? now : inRoomAt;
        if (!pushed.isDone() && now - pushedAt > READER_TIMEOUT) {
            CloseOnError.cut(channel);
        } else if (now >= closeAt || now - inRoomAt > ROOMLESS_TIMEOUT) {
            channel.close();
        } else if (closeAt == Nanos.NEVER) {
            guard(() -> {
                handler.guest().ifPresent(ScriptMember::update);
                answer();
                handler.guest().filter(ScriptMember::wasAdmitted).ifPresent(guest -> push(guest, now));
            });
        }
    }

    private void answer() {
        while (current != null || !waiting.isEmpty()) {
            Optional<Reply> reply;
            try {
                current = current == null ? waiting.remove().get() : current;
                reply = current.poll();
            } catch (RequestRejection e) {
                reply = Optional.of(e.reply());
            }
            if (reply.isEmpty()) {
                return;
            }
            current = null;
            write(reply.get().encode());
        }
    }

    // A state that cannot leave now is never made: the next one says all that it would have.
    private void push(ScriptMember guest, long now) {
        pushCredit = Math.min(pushCredit, HtttpGateway.FRAMES_PER_SECOND) + handler.stateRate();
        boolean due = handler.stateRate() > 0 && pushCredit >= HtttpGateway.FRAMES_PER_SECOND && pushed.isDone();
        if (due || guest.isOut()) {
            pushCredit = Math.max(0, pushCredit - HtttpGateway.FRAMES_PER_SECOND);
            pushedAt = now;
            pushed = write(Reply.push(guest.room, GuestStatusJson.of(guest)));
        }
        if (guest.isOut()) {
            handler.leave();
        }
    }

    private ChannelFuture write(byte[] message) {
        return channel.writeAndFlush(Unpooled.wrappedBuffer(message));
    }

    /** A failure here must not reach the gateway's other connections. */
    private void guard(Runnable work) {
        try {
            work.run();
        } catch (RuntimeException e) {
            LOG.error(
                    "an HTTTP connection failed: {} at {}",
                    e.getClass().getName(),
                    Stream.of(e.getStackTrace()).limit(3).toList());
            end(new RequestRejection(500, "failed", "The server failed. Connect again, and tell its operator."));
        }
    }

    /** Gives a last reply, leaves the room, and hangs up. */
    void end(RequestRejection why) {
        closeAt = ProcessClock.now() + LINGER;
        write(why.reply().with("Connection", "close").encode());
        handler.leave();
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        handler.leave();
    }
}
