package dev.evenstep.lobby;

import dev.evenstep.protocol.Message;
import dev.evenstep.protocol.Message.BotInput;
import dev.evenstep.protocol.Message.Chunk;
import dev.evenstep.protocol.Message.Hash;
import dev.evenstep.protocol.Message.TransferKind;

/** The most that the running match has asked of a member. It only ever moves down this list, until the match ends. */
public enum PeakMatchRole {
    NONE,
    /** In lockstep or rollback: it sends hashes. */
    SIMULATES_INPUT,
    /** It has also been asked for its state. */
    SNAPSHOT_DONOR,
    /** In a mode with views. */
    RECEIVES_VIEWS,
    /** It has also been elected to simulate, and sends views and checkpoints. */
    AUTHORITY;

    /** A short ping wavers by up to this with the load of the machines at its ends. It is about a frame at 60 Hz. */
    private static final int PING_JITTER_MILLIS = 16;

    boolean isAskedFor(Message message) {
        if (message instanceof Chunk chunk) {
            return this == AUTHORITY
                    ? chunk.transferKind() == TransferKind.VIEW || chunk.transferKind() == TransferKind.CHECKPOINT
                    : this == SNAPSHOT_DONOR && chunk.transferKind() == TransferKind.STATE;
        }
        return (message instanceof Hash || message instanceof BotInput)
                && (this == SIMULATES_INPUT || this == SNAPSHOT_DONOR);
    }

    /**
     * By how much a ping must change before the lobby is sent again. In a match the stream is kept silent, unless the link has really
     * changed. With views no other member's timing depends on it, and a hundred may have to be told.
     */
    int notablePingChange(int pingMillis) {
        return switch (this) {
            case NONE -> 2 + pingMillis / 10;
            case SIMULATES_INPUT, SNAPSHOT_DONOR -> Math.max(PING_JITTER_MILLIS, 5 + pingMillis / 4);
            case RECEIVES_VIEWS, AUTHORITY -> 50 + pingMillis / 2;
        };
    }
}
