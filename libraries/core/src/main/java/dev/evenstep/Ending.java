package dev.evenstep;

import dev.evenstep.internal.Hex;
import java.util.OptionalLong;

/**
 * How a match ended for this member.
 *
 * @param tick how many ticks were confirmed
 * @param hash the hash of the confirmed state after them; empty for a member that holds only views
 * @param message one plain line for the player
 */
public record Ending(Reason reason, int tick, OptionalLong hash, String message) {
    /** The cause, for programs. */
    public enum Reason {
        /** The game called {@link Tick#finish}. */
        FINISHED,
        /** The match ran for {@link Rules#tickLimit} ticks. */
        TICK_LIMIT,
        /** This member left, or so many others did that the match cannot go on. */
        LEFT,
        /** The owner or the server's operator put this member out. */
        KICKED,
        /** The connection to the room broke or fell silent. */
        HOST_LOST,
        /** This member, or a player that the match needed, lost its connection and did not come back in time. */
        PLAYER_LOST,
        /** The members' states differ, and no majority could repair them. */
        DESYNC,
        /** This member needed a snapshot, and none could be had before the end. */
        LEFT_BEHIND,
        /** The game's own code threw an exception. */
        GAME_ERROR;

        /** Whether the match ended by its rules or by someone's choice, rather than by a failure. */
        public boolean isNormal() {
            return this == FINISHED || this == TICK_LIMIT || this == LEFT;
        }
    }

    /** The hash as tools print it, or {@code none}. */
    public String hashText() {
        return hash.isPresent() ? Hex.of(hash.getAsLong()) : "none";
    }
}
