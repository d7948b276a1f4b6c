package dev.evenstep.replication;

import dev.evenstep.Effect;
import dev.evenstep.replay.HistoryListener;
import dev.evenstep.state.PartNumbers;
import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Queue;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/** What an instant replay of views is made from: the parts and effects that came lately, and the version that each part had before. */
final class InstantReplayViews implements HistoryListener {
    /** Beyond this, less time is kept than was asked for. */
    private static final long MAX_BYTES = 64 << 20;

    /** What a version or an effect costs beside its bytes. */
    private static final int OVERHEAD = 64;

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Version(int tick, int part, byte[] bytes) {}

    private final int keptTicks;
    private final Queue<Version> recent = new ArrayDeque<>();
    private final Queue<Effect> effects = new ArrayDeque<>();

    /** For each part, the last version that has left {@link #recent}. They are in the order in which they came. */
    private final Map<Integer, Version> earlier = new LinkedHashMap<>();

    private long bytes;

    /** The versions of earlier ticks have been merged. */
    private int firstTick;

    InstantReplayViews(int keptTicks) {
        this.keptTicks = keptTicks;
    }

    int firstTick() {
        return firstTick;
    }

    @Override
    public void part(int tick, int part, byte[] version) {
        recent.add(new Version(tick, part, version));
        bytes += version.length + OVERHEAD;
        while (bytes > MAX_BYTES && !recent.isEmpty()) {
            mergeOldest();
        }
    }

    @Override
    public void effect(Effect effect, IntPredicate hears) {
        effects.add(effect);
        bytes += effect.payload().size() + OVERHEAD;
    }

    /** Call it once a frame, with the tick on which a replay would now end. */
    void update(int end) {
        while (!recent.isEmpty() && recent.element().tick <= end - keptTicks) {
            mergeOldest();
        }
        while (!effects.isEmpty() && (effects.element().tick() < end - keptTicks || bytes > MAX_BYTES)) {
            bytes -= effects.remove().payload().size() + OVERHEAD;
        }
    }

    private void mergeOldest() {
        Version oldest = recent.remove();
        bytes -= oldest.bytes.length + OVERHEAD;
        firstTick = Math.max(firstTick, oldest.tick);
        earlier.remove(oldest.part);
        if (!PartNumbers.isRemoval(oldest.part, oldest.bytes)) {
            earlier.put(oldest.part, oldest);
        }
    }

    /** Tells {@code listener} all that it has up to {@code end}. */
    void write(int end, HistoryListener listener) {
        effects.stream().filter(effect -> effect.tick() < end).forEach(effect -> listener.effect(effect, seat -> true));
        Stream.concat(earlier.values().stream(), recent.stream())
                .filter(version -> version.tick <= end)
                .forEach(version -> listener.part(version.tick, version.part, version.bytes));
    }
}
