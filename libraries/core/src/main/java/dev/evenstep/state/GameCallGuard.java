package dev.evenstep.state;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/**
 * Every call from the engine into a game's code goes through here: its factory, {@code step}, {@code fields}, the methods
 * of {@code Viewable} and {@code Intermittent}, and its bots.
 *
 * <p>Whatever such a call throws comes out as a {@link GameException}. The engine catches that type alone, so a fault of its
 * own is never blamed on the game. A check of what the game returned belongs inside the call.
 *
 * <p>Each call also holds the process's {@link Lock}, if a driver has set one. A game may have static state, so the lock is
 * static too.
 */
public final class GameCallGuard {
    /** Mutual exclusion for a game's code. It must be reentrant, and serve waiting threads in order. */
    public interface Lock {
        /** For a server, whose rooms run in parallel, and for the simulator, which starts no thread. */
        Lock NONE = new Lock() {
            @Override
            public void lock() {}

            @Override
            public void unlock() {}
        };

        void lock();

        void unlock();
    }

    private static volatile Lock processLock = Lock.NONE;
    private static boolean parallel;

    private GameCallGuard() {}

    /** From now on, no two calls into a game run at once in this process, unless it {@link #allowParallelCalls}. */
    public static synchronized void setLock(Lock lock) {
        if (!parallel) {
            processLock = lock;
        }
    }

    /** For a server, where a game that is stuck must not hold up other rooms, even if the process has a client too. */
    public static synchronized void allowParallelCalls() {
        parallel = true;
        processLock = Lock.NONE;
    }

    /** For a caller that makes many calls in a row, and should wait for other threads only once. */
    public static Lock lock() {
        return processLock;
    }

    /** Makes a call with its two arguments. It allocates nothing if {@code call} captures nothing, as every tick needs. */
    public static <A, B> void run(BiConsumer<A, B> call, A first, B second) {
        Lock held = processLock;
        held.lock();
        try {
            call.accept(first, second);
        } catch (Throwable e) {
            // Errors are the game's too, and so are the checked exceptions that Kotlin lets it throw.
            throw new GameException(e);
        } finally {
            held.unlock();
        }
    }

    /** Makes a call that has a result, which must not be null. It allocates. */
    public static <R> R get(Supplier<R> call) {
        var result = new ArrayList<R>(1);
        run((from, to) -> to.add(requireNonNull(from.get(), "The game's code returned null.")), call, result);
        return result.get(0);
    }
}
