package dev.evenstep.net.lan;

import dev.evenstep.net.netty.ProcessClock;
import dev.evenstep.net.netty.Threads;
import dev.evenstep.time.Nanos;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;

/** Work on a thread of its own that has something to undo, when it is closed or when the JVM exits. */
public abstract class BackgroundTask {
    private static final long FAREWELL_NANOS = 2 * Nanos.SECOND;

    private final CountDownLatch closing = new CountDownLatch(1);
    private final CountDownLatch undone = new CountDownLatch(1);
    private volatile boolean begun;
    private volatile long deadline;

    BackgroundTask() {}

    /** Does the work until {@link #rest} says to stop, and undoes it. */
    abstract void run();

    public final void start() {
        var hook = new Thread(this::awaitClosed, "evenstep-lan-farewell");
        Runtime.getRuntime().addShutdownHook(hook);
        Threads.daemon("evenstep-lan", () -> {
                    try {
                        run();
                    } finally {
                        undone.countDown();
                        forget(hook);
                    }
                })
                .start();
    }

    private static void forget(Thread hook) {
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException e) {
            // The JVM is exiting, and the hook has nothing left to wait for.
        }
    }

    /** Asks before anything is done that must be undone. Until then, closing waits for nothing. */
    final boolean mayBegin() {
        begun = true;
        return closing.getCount() > 0;
    }

    /** Returns false, at once, when the chore is closed. */
    final boolean rest(Duration time) {
        return !Threads.await(closing::await, time);
    }

    /** Does not wait. */
    public final synchronized void close() {
        if (closing.getCount() > 0) {
            deadline = ProcessClock.now() + FAREWELL_NANOS;
            closing.countDown();
        }
    }

    /** Closes, and waits until the work is undone, for two seconds from the first close at most. */
    public final void awaitClosed() {
        close();
        if (begun) {
            Threads.await(undone::await, Duration.ofNanos(deadline - ProcessClock.now()));
        }
    }
}
