package dev.evenstep.server.htttp;

import dev.evenstep.net.port.Clock;
import dev.evenstep.net.port.Tripwire;
import dev.evenstep.room.Allowance;
import dev.evenstep.room.Budget;
import dev.evenstep.wire.Nanos;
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
final class Conversation extends SimpleChannelInboundHandler<Object> {
    private static final Logger LOG = LoggerFactory.getLogger(Conversation.class);
    private static final int MOST_WAITING = 64;
    private static final int BURST_SECONDS = 2;

    /** Long enough to type a JOIN with one finger. */
    private static final long ROOMLESS_PATIENCE = 120 * Nanos.SECOND;

    private static final long READER_PATIENCE = 30 * Nanos.SECOND;
    /** Closing with input unread would reset the connection, and could destroy the last reply. */
    private static final long LINGER = Nanos.SECOND / 2;

    private final Channel channel;
    private final Desk desk;
    private final Supplier<Allowance> allowance;
    private final Budget budget = new Budget();
    private final Queue<Supplier<Desk.Answer>> waiting = new ArrayDeque<>();
    private Desk.@Nullable Answer current;
    private ChannelFuture pushed;
    private long pushedAt;
    private long inRoomAt = Clock.now();
    private long closeAt = Nanos.NEVER;
    private int pushCredit;

    Conversation(Channel channel, Desk desk, Supplier<Allowance> allowance) {
        this.channel = channel;
        this.desk = desk;
        this.allowance = allowance;
        pushed = channel.newSucceededFuture();
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, Object message) {
        int rate = allowance.get().messagesPerSecond();
        if (closeAt != Nanos.NEVER) {
            return;
        } else if (message instanceof Rejection unread && unread.status != 400) {
            end(unread);
        } else if (waiting.size() == MOST_WAITING || !budget.take(1, BURST_SECONDS * rate, rate, Clock.now())) {
            end(Rejection.tooFast());
        } else {
            waiting.add(() ->
                    message instanceof Request request ? desk.answer(request) : Desk.at(((Rejection) message).reply()));
            guard(this::answer);
        }
    }

    void frame() {
        long now = Clock.now();
        inRoomAt = desk.guest().isPresent() ? now : inRoomAt;
        if (!pushed.isDone() && now - pushedAt > READER_PATIENCE) {
            Tripwire.cut(channel);
        } else if (now >= closeAt || now - inRoomAt > ROOMLESS_PATIENCE) {
            channel.close();
        } else if (closeAt == Nanos.NEVER) {
            guard(() -> {
                desk.guest().ifPresent(Guest::update);
                answer();
                desk.guest().filter(Guest::wasAdmitted).ifPresent(guest -> push(guest, now));
            });
        }
    }

    private void answer() {
        while (current != null || !waiting.isEmpty()) {
            Optional<Reply> reply;
            try {
                current = current == null ? waiting.remove().get() : current;
                reply = current.poll();
            } catch (Rejection e) {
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
    private void push(Guest guest, long now) {
        pushCredit = Math.min(pushCredit, Door.FRAMES_PER_SECOND) + desk.stateRate();
        boolean due = desk.stateRate() > 0 && pushCredit >= Door.FRAMES_PER_SECOND && pushed.isDone();
        if (due || guest.isOut()) {
            pushCredit = Math.max(0, pushCredit - Door.FRAMES_PER_SECOND);
            pushedAt = now;
            pushed = write(Reply.push(guest.room, StateJson.of(guest)));
        }
        if (guest.isOut()) {
            desk.leave();
        }
    }

    private ChannelFuture write(byte[] message) {
        return channel.writeAndFlush(Unpooled.wrappedBuffer(message));
    }

    /** A failure here must not reach the door's other connections. */
    private void guard(Runnable work) {
        try {
            work.run();
        } catch (RuntimeException e) {
            LOG.error(
                    "an HTTTP connection failed: {} at {}",
                    e.getClass().getName(),
                    Stream.of(e.getStackTrace()).limit(3).toList());
            end(new Rejection(500, "failed", "The server failed. Connect again, and tell its operator."));
        }
    }

    /** Gives a last reply, leaves the room, and hangs up. */
    void end(Rejection why) {
        closeAt = Clock.now() + LINGER;
        write(why.reply().with("Connection", "close").encode());
        desk.leave();
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        desk.leave();
    }
}
