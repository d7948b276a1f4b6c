package dev.evenstep.state;

import dev.evenstep.Effect;
import dev.evenstep.protocol.MalformedException;

/** Hears of the parts and effects that a view brings. */
@FunctionalInterface
public interface PartListener {
    /** {@code part} was these {@code bytes} after {@code tick} ticks. See {@link PartNumbers}. */
    void part(int tick, int part, byte[] bytes) throws MalformedException;

    /** Comes before each {@link #part} that a view brings, with what that was coded against and how many bytes its entry took. */
    default void onEntry(int part, byte[] baseline, byte[] version, int codedBytes) {}

    default void effect(Effect effect) {}
}
