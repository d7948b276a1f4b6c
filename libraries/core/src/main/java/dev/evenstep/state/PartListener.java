package dev.evenstep.state;

import dev.evenstep.Effect;
import dev.evenstep.protocol.MalformedException;
import java.util.function.Supplier;

/** Hears of the parts and effects that a view brings. */
@FunctionalInterface
public interface PartListener {
    /** {@code part} was these {@code bytes} after {@code tick} ticks. See {@link PartNumbers}. */
    void part(int tick, int part, byte[] bytes) throws MalformedException;

    /** Comes before each {@link #part} that a view brings, with how many bytes its entry took. {@code baseline} copies what it was coded against, and must not be kept beyond the call. */
    default void onEntry(int part, Supplier<byte[]> baseline, byte[] version, int codedBytes) {}

    default void effect(Effect effect) {}
}
