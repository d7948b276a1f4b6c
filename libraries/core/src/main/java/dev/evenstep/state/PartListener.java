package dev.evenstep.state;

import dev.evenstep.Effect;
import dev.evenstep.protocol.MalformedException;

/** Hears of the parts and effects that a view brings. */
@FunctionalInterface
public interface PartListener {
    /** {@code part} was these {@code bytes} after {@code tick} ticks. */
    void part(int tick, int part, byte[] bytes) throws MalformedException;

    default void effect(Effect effect) {}
}
