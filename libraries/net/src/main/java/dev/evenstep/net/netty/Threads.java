package dev.evenstep.net.netty;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** Starts daemon threads and waits for their end. */
public final class Threads {
    private Threads() {}

    public static Thread daemon(String name, Runnable task) {
        var thread = new Thread(task, name);
        thread.setDaemon(true);
        return thread;
    }

    /** An interrupt is kept for the caller, but does not cut short the goodbye that it often leads to. */
    public static void awaitEnd(Thread thread, Duration limit) {
        long deadline = ProcessClock.now() + limit.toNanos();
        boolean interrupted = false;
        while (thread.isAlive() && ProcessClock.now() < deadline) {
            try {
                TimeUnit.NANOSECONDS.timedJoin(thread, deadline - ProcessClock.now());
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
