package dev.evenstep.testkit.determinism;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.LongSupplier;

/** Runs a trial on a thread of its own, and gives it up if the game stops returning. Java cannot stop that thread, so it is a daemon. */
final class StepWatchdog {
    private StepWatchdog() {}

    /** Returns the thread's stack if {@code progress} has stood still for that long, and otherwise nothing once the trial has ended. */
    static Optional<List<StackTraceElement>> run(Runnable trial, LongSupplier progress, Duration timeout) {
        var task = new FutureTask<>(trial, true);
        var thread = new Thread(task, "determinism-trial");
        thread.setDaemon(true);
        thread.start();
        try {
            for (long before = -1; before != progress.getAsLong(); ) {
                before = progress.getAsLong();
                if (ends(task, timeout)) {
                    return Optional.empty();
                }
            }
            return Optional.of(List.of(thread.getStackTrace()));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("The check was interrupted.", e);
        } finally {
            thread.interrupt();
        }
    }

    private static boolean ends(FutureTask<?> task, Duration timeout) throws InterruptedException {
        try {
            task.get(timeout.toNanos(), TimeUnit.NANOSECONDS);
            return true;
        } catch (TimeoutException e) {
            return false;
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw (RuntimeException) requireNonNull(e.getCause());
        }
    }
}
