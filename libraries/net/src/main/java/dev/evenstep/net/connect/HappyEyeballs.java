package dev.evenstep.net.connect;

import dev.evenstep.net.netty.CloseOnError;
import dev.evenstep.net.netty.IoLoop;
import dev.evenstep.net.netty.ProcessClock;
import dev.evenstep.time.Nanos;
import io.netty.bootstrap.Bootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelOption;
import io.netty.channel.epoll.EpollSocketChannel;
import io.netty.channel.unix.Errors;
import java.net.ConnectException;
import java.net.InetAddress;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Makes one TCP connection to whichever of a name's addresses answers first. As in RFC 8305, an attempt begins when the
 * one before it has failed or has had its head start.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Nothing waits for a listener.
final class HappyEyeballs {
    private static final long HEAD_START_NANOS = 250 * Nanos.MILLI;

    /** Windows retries a refused connection for about 2 s. No system's default timeout is under 20 s. */
    private static final long MAX_REFUSAL_NANOS = 10 * Nanos.SECOND;

    private final CompletableFuture<Channel> winner = new CompletableFuture<>();
    private final Set<InetAddress> refusedBy = ConcurrentHashMap.newKeySet();

    private final IoLoop loop;
    private final int port;
    private final Queue<InetAddress> waiting = new ArrayDeque<>();
    private final Set<Channel> running = new HashSet<>();

    HappyEyeballs(IoLoop loop, int port) {
        this.loop = loop;
        this.port = port;
    }

    /** {@code onConnected} runs on the loop, before the connection has read anything. The result fails once every address has. */
    <T> Future<T> start(List<InetAddress> addresses, Function<Channel, T> onConnected) {
        Future<T> result = winner.thenApply(onConnected);
        waiting.addAll(alternate(addresses));
        loop.execute(this::tryNext);
        return result;
    }

    /** The addresses that have answered that nothing listens on the port. */
    Set<InetAddress> refusedBy() {
        return refusedBy;
    }

    /** Cuts every connection, the winner's too. */
    void abandon() {
        loop.execute(() -> {
            winner.cancel(false);
            cutAllBut(Set.of());
        });
    }

    /** The families take turns, so that a broken one costs a single head start. Each keeps the resolver's order. */
    static List<InetAddress> alternate(List<InetAddress> addresses) {
        List<InetAddress> rest = new ArrayList<>(addresses);
        List<InetAddress> ordered = new ArrayList<>();
        while (!rest.isEmpty()) {
            Class<?> lastFamily =
                    ordered.isEmpty() ? null : ordered.get(ordered.size() - 1).getClass();
            Stream<InetAddress> others = rest.stream().filter(address -> address.getClass() != lastFamily);
            InetAddress next = others.findFirst().orElse(rest.get(0));
            rest.remove(next);
            ordered.add(next);
        }
        return ordered;
    }

    private void tryNext() {
        if (winner.isDone()) {
            return;
        }
        InetAddress address = waiting.poll();
        if (address != null) {
            int left = waiting.size();
            loop.after(HEAD_START_NANOS, () -> {
                if (waiting.size() == left) {
                    tryNext();
                }
            });
            long startNanos = ProcessClock.now();
            Bootstrap client = loop.tcpClient().option(ChannelOption.CONNECT_TIMEOUT_MILLIS, 0);
            ChannelFuture attempt = client.handler(new CloseOnError()).connect(address, port);
            running.add(attempt.channel());
            // With no socket to be had, Netty would call a listener on a thread of its own.
            if (attempt.isDone()) {
                onAttemptDone(address, attempt, startNanos);
            } else {
                attempt.addListener(over -> onAttemptDone(address, attempt, startNanos));
            }
        } else if (running.isEmpty()) {
            winner.completeExceptionally(new ConnectException("Every address has failed."));
        }
    }

    private void onAttemptDone(InetAddress address, ChannelFuture attempt, long startNanos) {
        if (attempt.isSuccess()) {
            winner.complete(attempt.channel());
            cutAllBut(Set.of(attempt.channel()));
            return;
        }
        if (isRefusal(
                attempt.cause(), attempt.channel() instanceof EpollSocketChannel, ProcessClock.now() - startNanos)) {
            refusedBy.add(address);
        }
        // Netty closes a channel that has failed to connect.
        running.remove(attempt.channel());
        tryNext();
    }

    /**
     * Whether the machine answered that nothing listens. The system's own words are in the user's language, so they are
     * not read. An unreachable host is never a {@link ConnectException}, but some other failures are.
     */
    static boolean isRefusal(Throwable failure, boolean epoll, long elapsedNanos) {
        if (!(failure instanceof ConnectException)) {
            return false;
        } else if (epoll) {
            // Netty uses this type for nearly every error, such as a lost local address, and adds the error's number.
            return String.valueOf(failure.getMessage()).contains("error(" + Errors.ERROR_ECONNREFUSED_NEGATIVE + ")");
        }
        // The JDK uses it for a refusal, and for the system's timeout.
        return elapsedNanos < MAX_REFUSAL_NANOS;
    }

    private void cutAllBut(Set<Channel> spared) {
        List.copyOf(running).stream()
                .filter(channel -> !spared.contains(channel))
                .forEach(CloseOnError::cut);
    }
}
