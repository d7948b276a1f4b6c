package dev.evenstep.net.netty;

import dev.evenstep.transport.DatagramBuffers;
import io.netty.bootstrap.Bootstrap;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.channel.IoHandlerFactory;
import io.netty.channel.SingleThreadIoEventLoop;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollDatagramChannel;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.epoll.EpollServerSocketChannel;
import io.netty.channel.epoll.EpollSocketChannel;
import io.netty.channel.group.ChannelGroup;
import io.netty.channel.group.DefaultChannelGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioDatagramChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One daemon thread that runs sockets and timers, on epoll where there is one and on NIO elsewhere. */
@SuppressWarnings("FutureReturnValueIgnored") // Nothing waits for a timer, and awaitStop waits for the thread itself.
public final class IoLoop implements Executor {
    static final boolean EPOLL = Epoll.isAvailable();

    // Not a group of one: stopping a group starts Netty's global thread, which is no daemon and delays the JVM's exit.
    private final EventLoop events;
    private final RoomTimers timers = new RoomTimers(this);
    private final DatagramBuffers datagramBuffers = new DatagramBuffers();
    private final DatagramBatchAllocator receiveBuffer = new DatagramBatchAllocator();
    private volatile @Nullable Thread thread;

    public IoLoop(String name) {
        this(name, (thread, io) -> new SingleThreadIoEventLoop(null, thread, io));
    }

    private IoLoop(String name, BiFunction<Executor, IoHandlerFactory, EventLoop> kind) {
        var threads = new DefaultThreadFactory(name, true);
        events = kind.apply(
                task -> {
                    Thread made = threads.newThread(task);
                    thread = made;
                    made.start();
                },
                EPOLL ? EpollIoHandler.newFactory() : NioIoHandler.newFactory());
    }

    /** For the datagrams of many players: once it is busy, it takes them in batches, a millisecond apart. */
    public static List<IoLoop> paced(String name, int count) {
        Stream<IoLoop> loops = Stream.generate(() -> new IoLoop(name, PacedEventLoop::new));
        return loops.limit(count).toList();
    }

    public ServerBootstrap tcpServer() {
        return new ServerBootstrap()
                .group(events)
                .channel(EPOLL ? EpollServerSocketChannel.class : NioServerSocketChannel.class)
                .childOption(ChannelOption.TCP_NODELAY, true);
    }

    public Bootstrap tcpClient() {
        return new Bootstrap()
                .group(events)
                .channel(EPOLL ? EpollSocketChannel.class : NioSocketChannel.class)
                .option(ChannelOption.TCP_NODELAY, true)
                .disableResolver();
    }

    public Bootstrap udp() {
        return new Bootstrap().group(events).channel(EPOLL ? EpollDatagramChannel.class : NioDatagramChannel.class);
    }

    /** A timer that can be set again and again without allocating. */
    public RoomTimers.RoomTimer newTimer(Runnable task) {
        return timers.new RoomTimer(task);
    }

    /** For the links of the rooms that this loop runs. */
    public DatagramBuffers datagramBuffers() {
        return datagramBuffers;
    }

    /** NIO reads several datagrams before it hands any on, so there each has a buffer of its own. */
    Bootstrap udpWithSharedBuffer() {
        return EPOLL ? udp().option(ChannelOption.RECVBUF_ALLOCATOR, receiveBuffer) : udp();
    }

    public boolean isCurrent() {
        return events.inEventLoop();
    }

    public ChannelGroup newGroup() {
        return new DefaultChannelGroup(events);
    }

    /** Runs {@code task} on the loop, in order, and never inside this call. */
    @Override
    public void execute(Runnable task) {
        after(0, task);
    }

    /** Tasks with the same delay run in order. A loop that has stopped drops them. */
    public void after(long nanos, Runnable task) {
        try {
            if (nanos <= 0) {
                events.execute(task);
            } else {
                events.schedule(task, nanos, TimeUnit.NANOSECONDS);
            }
        } catch (RejectedExecutionException stopped) {
            // The sockets and the room that the task was for are gone.
        }
    }

    /** For the loop's own thread: a timer that can be cancelled. */
    public Future<?> timer(long nanos, Runnable task) {
        return events.schedule(task, nanos, TimeUnit.NANOSECONDS);
    }

    /** Closes every socket as it stands and ends the thread, without waiting for either. */
    public void stop() {
        events.shutdownGracefully(0, 1, TimeUnit.SECONDS);
    }

    public void awaitStop() {
        Thread running = thread;
        if (running != null) {
            Threads.awaitEnd(running, ControlStream.LINGER.multipliedBy(2));
        }
    }

    /** Stops them together, and waits until they have. */
    public static void stopAll(List<IoLoop> loops) {
        loops.forEach(IoLoop::stop);
        loops.forEach(IoLoop::awaitStop);
    }
}
