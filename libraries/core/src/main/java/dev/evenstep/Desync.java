package dev.evenstep;

import java.util.OptionalInt;

/**
 * News that the members' states have come to differ.
 *
 * @param agreedTick the last tick after which they were known to be the same
 * @param tick the first tick after which they were seen to differ
 * @param blamed the id of the member that differs from the majority, and is being repaired; empty if there is no
 *     majority, and the match is about to end
 */
public record Desync(int agreedTick, int tick, OptionalInt blamed) {}
