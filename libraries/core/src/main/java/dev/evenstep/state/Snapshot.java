package dev.evenstep.state;

import dev.evenstep.Bytes;

/** A game's saved state after {@code tick} ticks. */
public record Snapshot(int tick, Bytes state) {
    /** The state that a game makes for itself from its setup. */
    public static final Snapshot START = new Snapshot(0, Bytes.EMPTY);

    /** The SHA-256 of the state. */
    public Bytes digest() {
        return state.sha256();
    }
}
