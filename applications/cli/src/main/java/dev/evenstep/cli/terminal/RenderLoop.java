package dev.evenstep.cli.terminal;

import dev.evenstep.time.Nanos;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** The render loop. A signal ends it at the next frame, and the process then waits for the command to tidy up. */
public final class RenderLoop {
    private static final long FRAME_NANOS = Nanos.SECOND / 60;
    private static final Duration TIDYING = Duration.ofSeconds(5);

    private static final CountDownLatch finished = new CountDownLatch(1);
    private static final AtomicBoolean watching = new AtomicBoolean();
    private static volatile boolean stopping;

    private RenderLoop() {}

    /** Calls {@code frame} 60 times a second for as long as it returns true. */
    public static void run(BooleanSupplier frame) {
        watchForSignals();
        for (long next = System.nanoTime(); !stopping && frame.getAsBoolean(); ) {
            next = Math.max(next + FRAME_NANOS, System.nanoTime() - FRAME_NANOS);
            LockSupport.parkNanos(next - System.nanoTime());
        }
    }

    /** Lets the process exit. Returns whether a signal is already making it. */
    public static boolean finish() {
        finished.countDown();
        return stopping;
    }

    static void watchForSignals() {
        if (!watching.getAndSet(true)) {
            Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                stopping = true;
                try {
                    boolean unused = finished.await(TIDYING.toMillis(), TimeUnit.MILLISECONDS);
                } catch (InterruptedException e) {
                    Thread.currentThread().interrupt();
                }
            }));
        }
    }
}
