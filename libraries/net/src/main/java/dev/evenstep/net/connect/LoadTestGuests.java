package dev.evenstep.net.connect;

import dev.evenstep.Controls;
import dev.evenstep.Game;
import dev.evenstep.GameInfo;
import dev.evenstep.GameType;
import dev.evenstep.Limits;
import dev.evenstep.Netplay;
import dev.evenstep.Options;
import dev.evenstep.Rules;
import dev.evenstep.net.Invite;
import dev.evenstep.net.Network;
import dev.evenstep.net.RefusedException;
import dev.evenstep.net.ServerAddress;
import dev.evenstep.net.netty.IoLoop;
import dev.evenstep.net.netty.Threads;
import dev.evenstep.net.store.SeatToken;
import dev.evenstep.protocol.Message.Created;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Many guests of one server in one process, for load tests. They share a few threads, which also paces their first handshakes,
 * and keep no seat tokens. Any thread may call it.
 */
public final class LoadTestGuests implements AutoCloseable {
    private static final int HANDSHAKES_AT_ONCE = 4;
    private static final Duration GOODBYES = Duration.ofSeconds(10);

    private final Network network;
    private final List<IoLoop> loops =
            IoLoop.paced("evenstep-pool", Runtime.getRuntime().availableProcessors());
    private final ExecutorService diallers =
            Executors.newFixedThreadPool(HANDSHAKES_AT_ONCE, task -> Threads.daemon("evenstep-dial", task));

    // A room that moves has all of its members dial at once.
    private final ThreadPoolExecutor returners = (ThreadPoolExecutor)
            Executors.newFixedThreadPool(Limits.MEMBERS, task -> Threads.daemon("evenstep-redial", task));
    private final AtomicInteger joined = new AtomicInteger();
    private final Semaphore left = new Semaphore(0);
    private volatile ServerAddress server;

    /** Starts the threads. Nothing is dialled until a room is created or joined. */
    public LoadTestGuests(ServerAddress server, Network network) {
        this.server = server;
        this.network = network;
        returners.setKeepAliveTime(1, TimeUnit.SECONDS);
        returners.allowCoreThreadTimeOut(true);
    }

    /** As {@code Evenstep.createEmpty}, and it blocks likewise. The invite always has a pin, the cheapest check of a key. */
    public Invite create(GameInfo game, Rules rules, String key, String ticket) throws RefusedException {
        var request = new OneShotRequest(loops.get(0), server, network, ticket);
        var answer = request.ask(OneShotRequest.create(game, rules, key), Created.class);
        server = server.withPin(answer.pin());
        return OneShotRequest.invite(server, answer.message());
    }

    /** The threads that run the guests' sockets. A guest that is updated on its own wakes no other to send. */
    public List<IoLoop> loops() {
        return loops;
    }

    /** As {@code Evenstep.join}, with its sockets on one of the {@link #loops}. Closing the result does not wait. */
    public <G extends Game> Netplay<G> join(
            Invite invite,
            GameType<G> type,
            Controls<? super G> controls,
            Options options,
            IoLoop loop,
            GuestObserver observer) {
        joined.incrementAndGet();
        var token = new SeatToken(invite, null, false);
        var dialled = new AtomicBoolean();
        Executor dialler = task -> (dialled.getAndSet(true) ? returners : diallers).execute(task);
        // No guest waits for its own threads, since closing waits for all of them at once.
        var threads = new GuestThreads(dialler, () -> loop, left::release, limit -> {});
        return new GuestDriver(invite, options, network, token, threads, observer, SuccessorListener.NONE)
                .newClient(type, controls);
    }

    /** Blocks until every guest that has joined has at least begun to dial. A guest's time to get in runs from its join. */
    public void awaitHandshakes() throws InterruptedException {
        var reached = new CountDownLatch(1);
        diallers.execute(reached::countDown);
        reached.await();
    }

    /** Close the guests first. It waits, ten seconds at most, until the server has been told, and frees their sockets. */
    @Override
    public void close() {
        Threads.await((time, unit) -> left.tryAcquire(joined.getAndSet(0), time, unit), GOODBYES);
        diallers.shutdownNow();
        returners.shutdownNow();
        IoLoop.stopAll(loops);
    }
}
