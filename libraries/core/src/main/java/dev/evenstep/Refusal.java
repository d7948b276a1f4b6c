package dev.evenstep;

/**
 * Why a member was not let in, was put out of the lobby, or did not get what it asked for.
 *
 * @param message one plain line that names the cause and what to do
 */
public record Refusal(Reason reason, String message) {
    /** The cause, for programs. */
    public enum Reason {
        /** No room has that code. */
        NO_SUCH_ROOM,
        /** There are too few free seats, or too many spectators. */
        ROOM_FULL,
        /** The owner has locked the room. */
        ROOM_LOCKED,
        /** The server or host has as many rooms or members as it allows, or has no memory or sockets to spare. */
        SERVER_FULL,
        /** The server is about to stop, and takes no new rooms. */
        DRAINING,
        /** The server needs a key to create a room, or a ticket to join one, and did not get a good one. */
        UNAUTHORISED,
        /** The two sides speak different versions of the protocol. */
        VERSION_MISMATCH,
        /** The room plays another game, or another version of it. */
        GAME_MISMATCH,
        /** The host's key is not the one that the invite names, or that it had before. */
        WRONG_KEY,
        /** The client has guessed, reconnected or sent too much. */
        RATE_LIMITED,
        /** The host does not answer, over TCP or over UDP. */
        UNREACHABLE,
        /** The room does not have the seat that a member came back to. */
        WRONG_TOKEN,

        /** The other side broke the protocol. */
        BAD_MESSAGE,
        /** The owner or the server's operator put the member out, now or earlier in the room's life. */
        KICKED,
        /** The room closed, or the connection to it broke, between matches. */
        HOST_LOST,
        /** The member's role does not allow the request. The member stays in the room. */
        NOT_ALLOWED,
        /** A start needs enough players, and all of them ready. The member stays in the room. */
        NOT_READY,
        /** The game or the members cannot use those rules. The member stays in the room. */
        BAD_RULES,
        /** A note or a request was dropped, since thousands were waiting before it. The member stays in the room. */
        TOO_FAST;

        /** Whether the member is out of the room afterwards. */
        public boolean isFinal() {
            return this != NOT_ALLOWED && this != NOT_READY && this != BAD_RULES && this != TOO_FAST;
        }
    }
}
