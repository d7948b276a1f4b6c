package dev.evenstep.graph;

import java.util.HashMap;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Bounds the work of filling a snapshot's sets and maps. That calls the keys' {@code hashCode}, {@code equals} and comparators, which a
 * forged snapshot could make take for ever: by keys that all have one hash, or that are made of shared parts in many layers.
 *
 * <p>The weaver has each such method {@link #spend} a unit as it begins, and on each turn of a loop.
 */
public final class KeyWorkLimit {
    private static final int UNITS_PER_BYTE = 64;
    private static final int UNITS_FOR_ANY_SIZE = 1 << 22;
    private static final ThreadLocal<@Nullable KeyWorkLimit> OF_THIS_THREAD = new ThreadLocal<>();

    /** While it is 0, as it nearly always is, a step need not look for its thread's limit. */
    private static int threadsLoading;

    private long unitsLeft;

    KeyWorkLimit(int snapshotBytes) {
        unitsLeft = UNITS_FOR_ANY_SIZE + (long) UNITS_PER_BYTE * snapshotBytes;
    }

    /** Does nothing unless this thread is inside {@link #enforceDuring}. */
    public static void spend() {
        if (threadsLoading != 0) {
            spendOnThisThread();
        }
    }

    private static void spendOnThisThread() {
        KeyWorkLimit limit = OF_THIS_THREAD.get();
        if (limit != null) {
            limit.spend(1);
        }
    }

    private void spend(long units) {
        unitsLeft -= units;
        if (unitsLeft < 0) {
            throw new IllegalArgumentException("A snapshot has keys that would take too long to hash or to compare.");
        }
    }

    void enforceDuring(Runnable filling) {
        OF_THIS_THREAD.set(this);
        countThreads(1);
        try {
            filling.run();
        } finally {
            countThreads(-1);
            OF_THIS_THREAD.remove();
        }
    }

    private static synchronized void countThreads(int change) {
        threadsLoading += change;
    }

    /**
     * Spends beforehand what a hash table will do with these keys in the JDK's own code, which cannot spend for itself. It hashes each, and
     * compares it with every earlier one that has the same hash.
     */
    void spendOnHashing(Stream<@Nullable Object> keys) {
        var keysByHash = new HashMap<Integer, Integer>();
        keys.forEach(key -> {
            long before = unitsLeft;
            var unused = StableHashes.hashCodeOrZero(key);
            spend((1 + before - unitsLeft) * keysByHash.merge(Objects.hashCode(key), 1, Integer::sum));
        });
    }
}
