package dev.evenstep.lobby;

import dev.evenstep.GameType;
import dev.evenstep.Rules;
import dev.evenstep.Text;
import dev.evenstep.journal.JournalStore;
import dev.evenstep.replay.HistoryListener;
import dev.evenstep.transport.DatagramBuffers;
import java.util.Optional;

/** Whoever runs a room. The room calls it on its own thread, and it must not call back. */
public interface RoomEnvironment {
    RoomEnvironment NONE = new RoomEnvironment() {};

    /** What a room has to tell. */
    public enum Event {
        JOINED,
        /** A member's new process has taken its place. */
        REJOINED,
        /** A member's control stream has gone on over a new connection. */
        RECONNECTED,
        /** A member has sent no datagram for a second: its link is down, or its game is frozen. */
        WENT_SILENT,
        HEARD_AGAIN,
        LEFT,
        NEW_OWNER,
        MATCH_BEGAN,
        MATCH_ENDED,
        /** The room has confirmed a player as the one that simulates an elected match, or has named one. */
        NEW_AUTHORITY,
        DESYNC,
        /** The room's own copy of the game threw. The match goes on without it, unless that was the authority. */
        GAME_FAILED
    }

    /** It is asked often, so a change applies at once. */
    default MemberLimits memberLimits() {
        return MemberLimits.DEFAULT;
    }

    /** What the room's invites have after their {@code #}; empty if they have nothing. */
    default String inviteSecret() {
        return "";
    }

    /** What is charged for the memory that the room holds on no one member's behalf. It is asked once. */
    default MemoryAccount roomMemory() {
        return MemoryAccount.UNLIMITED;
    }

    /** The account of a member that was recovered with the room, and so has no {@link AuthResult}. */
    default MemoryAccount memberMemory(int member) {
        return MemoryAccount.UNLIMITED;
    }

    /** While it is, no match starts. */
    default boolean isClosing() {
        return false;
    }

    /** Offers an id for a new link; a server, which has many rooms, refuses one that clashes with another. */
    default boolean claimLink(int id) {
        return true;
    }

    default void releaseLink(int id) {}

    /** For a new link. The rooms of one thread may share them. */
    default DatagramBuffers datagramBuffers() {
        return new DatagramBuffers();
    }

    /** The code of the room's game, if the environment has it. An authoritative match needs it. */
    default Optional<GameType<?>> game() {
        return Optional.empty();
    }

    /** Whether a room that has the game's code also runs the matches without views, to judge hashes and give snapshots. */
    default boolean simulatesInputSyncMatches() {
        return true;
    }

    /** How many members may be sent a snapshot at the same time, each at the full pace. A server's room then sends 10 MiB a second at most. */
    default int snapshotRecipientsAtOnce() {
        return 16;
    }

    /** Throws a {@link BadRulesException} that says why, if the room may not have these rules. */
    default void check(Rules rules) {
        if (rules.mode().hasViews() && rules.seed().isPresent()) {
            throw new BadRulesException("A server chooses the seed in " + Text.slug(rules.mode())
                    + " mode, since whoever knew it could foresee the game.");
        }
    }

    /** Hears of each match's setup, history and end. It is asked once for each match. */
    default HistoryListener history() {
        return HistoryListener.NONE;
    }

    /** Where the room keeps its journal, so that it can be recovered. It is asked once. */
    default JournalStore journal() {
        return JournalStore.NONE;
    }

    /** Whether the room is to work out each match's result. */
    default boolean wantsResults() {
        return false;
    }

    /** Comes once for each match, before the next begins, and once for a reserved room that closes unplayed. */
    default void onResult(MatchOutcome outcome) {}

    /**
     * Tells of something worth a line in a log.
     *
     * @param member whom it concerns, or 0
     * @param detail a name for an arrival, and a reason's slug for a departure or an ending. It is one clean line
     */
    default void onEvent(Event what, int member, String detail) {}
}
