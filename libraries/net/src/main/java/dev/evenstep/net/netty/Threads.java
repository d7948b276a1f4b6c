package dev.evenstep.net.netty;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Starts daemon threads and waits for their end. */
public final class Threads {
    /** A wait with a time limit, such as a latch's or a semaphore's. It returns false if the time ran out. */
    @FunctionalInterface
    public interface TimedWait {
        boolean await(long time, TimeUnit unit) throws InterruptedException;
    }

    private Threads() {}

    /** Returns false if the time ran out. An interrupt ends the wait, and is kept for the caller. */
    public static boolean await(TimedWait wait, Duration limit) {
        try {
            return wait.await(limit.toNanos(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return true;
        }
    }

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

    /** As {@code CompletableFuture.failedFuture}, which Android lacks. */
    public static <T> CompletableFuture<T> failedFuture(Throwable failure) {
        var future = new CompletableFuture<T>();
        future.completeExceptionally(failure);
        return future;
    }
}
