package dev.evenstep.net.host;

import dev.evenstep.Refusal;
import dev.evenstep.lobby.MemoryAccount;
import dev.evenstep.lobby.MemoryAccount.Use;
import dev.evenstep.net.address.AddressQuota;
import dev.evenstep.net.netty.CloseOnError;
import dev.evenstep.net.netty.ControlStream;
import dev.evenstep.net.netty.ProcessClock;
import dev.evenstep.time.Nanos;
import dev.evenstep.time.TokenBucket;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelPromise;
import java.net.InetAddress;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Holds TCP connections to their bounds: in number, in unfinished handshakes, in sockets and in memory. Any thread may call it. */
@SuppressWarnings("FutureReturnValueIgnored") // Those are the futures that were listened to.
public final class ConnectionLimiter {

    private static final Refusal TOO_MANY = new Refusal(
            Refusal.Reason.RATE_LIMITED,
            "The host has too many connections, or too many from your address. Try again shortly.");
    private static final Refusal NO_SOCKETS = new Refusal(
            Refusal.Reason.SERVER_FULL, "The server has as many connections as its system allows. Try again later.");

    // Connections beyond the bounds get as far as being told so, and the oldest of those makes way for the next. A
    // flood beyond this rate is cut before it costs any TLS.
    private static final int MAX_REFUSING = 64;
    private static final int REFUSALS_PER_SECOND = 100;

    /** Connections that are no member's may take one part in this many of the memory budget, or be {@link #MIN_STRANGERS}. */
    private static final int STRANGERS_PART = 10;

    private static final int MIN_STRANGERS = 32;

    /** One that has been a stranger for this long makes way for a new one, if there is no other room. */
    private static final long STRANGER_GRACE = Nanos.SECOND;

    /** The connections that have not yet said what they want, or are closing, with the time since when. The oldest is first. */
    private final Map<Channel, Long> strangers = new LinkedHashMap<>();

    private final Supplier<PortListener.Bounds> bounds;
    private final MemoryBudget memory;
    private final AtomicInteger sockets = new AtomicInteger();
    private final AtomicInteger unidentified = new AtomicInteger();
    private final AddressQuota handshakes = new AddressQuota();
    private final AddressQuota connections = new AddressQuota();
    private final Deque<Channel> refusing = new ArrayDeque<>();
    private final TokenBucket refusalRate = new TokenBucket();

    /** {@code bounds} is asked for each connection, so a change applies at once. */
    public ConnectionLimiter(Supplier<PortListener.Bounds> bounds, MemoryBudget memory) {
        this.bounds = bounds;
        this.memory = memory;
    }

    /** How many of so many {@code sockets} can be connections that stay. The rest are for telling others that there is no room. */
    public static int connectionsWithin(int sockets) {
        return sockets - Math.min(MAX_REFUSING, sockets / 4);
    }

    /** How many connections have been let in, and are open. */
    public int connections() {
        return (int) connections.total();
    }

    Duration handshakeTime() {
        return bounds.get().handshakeTime();
    }

    /** Counts a connection that has just been accepted. Returns null if it must be closed at once. */
    @Nullable
    Slot open(Channel channel) {
        var slot = new Slot(channel);
        PortListener.Bounds most = bounds.get();
        return sockets.get() <= most.sockets() && unidentified.get() <= most.handshakes() ? slot : null;
    }

    /** One connection's part in the bounds. It is for that connection's thread. */
    final class Slot implements ControlStream.Accounting {
        private final Channel channel;
        private final ChannelPromise handshake;
        private final ChannelPromise identified;
        private MemoryAccount account = MemoryAccount.UNLIMITED;
        private Optional<Refusal> refusal = Optional.empty();

        private Slot(Channel channel) {
            this.channel = channel;
            handshake = channel.newPromise();
            identified = channel.newPromise();
            sockets.incrementAndGet();
            unidentified.incrementAndGet();
            identified.addListener(known -> unidentified.decrementAndGet());
            channel.closeFuture().addListener(closed -> {
                sockets.decrementAndGet();
                handshake.cancel(false);
                identified.cancel(false);
            });
        }

        /** To be completed once the connection's handshakes are done. */
        ChannelPromise handshake() {
            return handshake;
        }

        /** Why the connection is beyond the bounds, and is only to be told so. */
        Optional<Refusal> refusal() {
            return refusal;
        }

        /** The connection has sent its first message, and is no longer closed to make way for another. */
        @Override
        public void inUse() {
            forgetStranger(channel);
        }

        /** The connection is closing, and may be closed sooner to make way for another. */
        @Override
        public MemoryAccount closing() {
            if (refusal.isEmpty()) {
                addStranger(channel);
            }
            return account;
        }

        /** Counts the connection against its client. Returns false if it must be closed without even being told why. */
        boolean identify(InetAddress client) {
            identified.trySuccess();
            refusal = Optional.ofNullable(objection(client, bounds.get()));
            return refusal.isEmpty() || mayTellWhy(channel);
        }

        private @Nullable Refusal objection(InetAddress client, PortListener.Bounds most) {
            if (isOutOfSockets(most) || hasTooManyStrangers()) {
                closeOldestStranger();
            }
            if (isOutOfSockets(most)) {
                return NO_SOCKETS;
            } else if (hasTooManyStrangers()) {
                return MemoryAccount.EXHAUSTED;
            }
            MemoryBudget.Account reserved = memory.account(client);
            if (!reserved.reserve(ControlStream.CONNECTION_BYTES, Use.CONNECTION)) {
                return MemoryAccount.EXHAUSTED;
            }
            account = reserved;
            channel.closeFuture().addListener(closed -> reserved.release());
            ChannelFuture closing = channel.closeFuture();
            boolean within = hold(handshakes, client, most.handshakes(), most.handshakesPerAddress(), handshake)
                    && hold(connections, client, most.connections(), most.connectionsPerAddress(), closing);
            if (within) {
                addStranger(channel);
                channel.closeFuture().addListener(closed -> forgetStranger(channel));
            }
            return within ? null : TOO_MANY;
        }
    }

    private boolean isOutOfSockets(PortListener.Bounds most) {
        return connections.total() >= connectionsWithin(most.sockets());
    }

    private synchronized boolean hasTooManyStrangers() {
        return strangers.size()
                >= Math.max(MIN_STRANGERS, memory.totalBytes() / STRANGERS_PART / ControlStream.CONNECTION_BYTES);
    }

    private synchronized void addStranger(Channel channel) {
        strangers.putIfAbsent(channel, ProcessClock.now());
    }

    private synchronized void forgetStranger(Channel channel) {
        strangers.remove(channel);
    }

    private synchronized void closeOldestStranger() {
        strangers.entrySet().stream()
                .findFirst()
                .filter(oldest -> ProcessClock.now() - oldest.getValue() > STRANGER_GRACE)
                .map(Map.Entry::getKey)
                .ifPresent(oldest -> {
                    strangers.remove(oldest);
                    CloseOnError.cut(oldest);
                });
    }

    private synchronized boolean mayTellWhy(Channel channel) {
        if (!refusalRate.tryConsume(1, MAX_REFUSING, REFUSALS_PER_SECOND, ProcessClock.now())) {
            return false;
        }
        int all = bounds.get().sockets();
        // One socket stays free for the next connection to be accepted on.
        if (!refusing.isEmpty() && refusing.size() + 1 >= all - connectionsWithin(all)) {
            CloseOnError.cut(refusing.remove());
        }
        refusing.add(channel);
        channel.closeFuture().addListener(closed -> forget(channel));
        return true;
    }

    private synchronized void forget(Channel refused) {
        refusing.remove(refused);
    }

    private static boolean hold(
            AddressQuota quota, InetAddress address, int overall, int perAddress, ChannelFuture until) {
        boolean taken = quota.take(address, 1, overall, perAddress);
        if (taken) {
            until.addListener(over -> quota.add(address, -1));
        }
        return taken;
    }
}
