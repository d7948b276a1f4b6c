package dev.evenstep.net.connect;

import dev.evenstep.net.netty.IoLoop;
import dev.evenstep.net.netty.Threads;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * The threads that a guest's connections use: its {@link #own}, or those of a {@link LoadTestGuests}.
 *
 * @param dialler runs tasks that may block
 * @param loop one of those tasks calls it, once
 * @param release the guest's last task calls it
 * @param awaitRelease waits for that task, up to a limit
 */
record GuestThreads(Executor dialler, Supplier<IoLoop> loop, Runnable release, Consumer<Duration> awaitRelease) {
    /** One thread to dial, and one loop. */
    static GuestThreads own() {
        var threads = new CopyOnWriteArrayList<Thread>();
        var loops = new ArrayList<IoLoop>();
        ExecutorService dialler =
                Executors.newSingleThreadExecutor(task -> add(threads, Threads.daemon("evenstep-dial", task)));
        // Made on the dialling thread, since loading Netty would hold up the game's for many frames.
        Supplier<IoLoop> newLoop = () -> add(loops, new IoLoop("evenstep-guest"));
        Runnable release = () -> {
            IoLoop.stopAll(loops);
            dialler.shutdown();
        };
        return new GuestThreads(
                dialler, newLoop, release, limit -> threads.forEach(each -> Threads.awaitEnd(each, limit)));
    }

    private static <T> T add(List<T> made, T next) {
        made.add(next);
        return next;
    }
}
