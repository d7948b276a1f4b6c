package dev.evenstep.net;

import static java.util.Objects.requireNonNull;

import dev.evenstep.net.netty.Threads;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;

/**
 * A call to a server that runs in the background, such as {@link Evenstep#quickJoinAsync}. {@link #poll} it every frame
 * until that gives the result or throws, or else {@link #cancel} it. Use it from one thread. No method blocks, and
 * neither controls nor events are called until you update the {@link Hosted#netplay} that it gave you.
 */
public final class PendingCall<T> {
    private final CompletableFuture<T> outcome = new CompletableFuture<>();
    private final Consumer<T> release;
    private final Thread worker;
    private boolean waiting = true;

    @FunctionalInterface
    interface BlockingCall<T> {
        /** It must end soon after its thread is interrupted, and free what it holds if it throws. */
        T run() throws RefusedException;
    }

    private PendingCall(BlockingCall<T> call, Consumer<T> release) {
        this.release = release;
        worker = Threads.daemon("evenstep-pending", () -> {
            try {
                outcome.complete(call.run());
            } catch (RefusedException | RuntimeException | Error e) {
                outcome.completeExceptionally(e);
            }
        });
    }

    /** For a result that holds nothing to free. */
    static <T> PendingCall<T> start(BlockingCall<T> call) {
        return start(call, result -> {});
    }

    /** {@code release} frees a result that was cancelled. It may block. */
    static <T> PendingCall<T> start(BlockingCall<T> call, Consumer<T> release) {
        var pending = new PendingCall<>(call, release);
        pending.worker.start();
        return pending;
    }

    /**
     * Gives the result or throws the failure, once. It is empty before that, after it, and after {@link #cancel}. A room
     * that it gives is yours to update and to close.
     *
     * @throws RefusedException as the blocking form of the call does
     */
    public Optional<T> poll() throws RefusedException {
        if (!waiting || !outcome.isDone()) {
            return Optional.empty();
        }
        waiting = false;
        try {
            return Optional.of(outcome.join());
        } catch (CompletionException e) {
            Throwable failure = requireNonNull(e.getCause());
            if (failure instanceof RefusedException refused) {
                throw refused;
            } else if (failure instanceof RuntimeException unchecked) {
                throw unchecked;
            }
            throw (Error) failure;
        }
    }

    /** True until {@link #poll} has given the result or thrown, or the call is cancelled. */
    public boolean isWaiting() {
        return waiting;
    }

    /**
     * Gives up the call. In the background it closes the connection, and leaves any room that it has entered. It does
     * nothing once {@link #poll} has given the result, so it is always safe to call when a screen closes.
     */
    public void cancel() {
        if (waiting) {
            waiting = false;
            worker.interrupt();
            var unused = outcome.thenAcceptAsync(
                    release, task -> Threads.daemon("evenstep-cancel", task).start());
        }
    }
}
