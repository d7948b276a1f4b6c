package dev.evenstep;

/**
 * Why a member was not let in, was put out of the lobby, or did not get what it asked for.
 *
 * @param message one plain line that names the cause and what to do
 */
public record Refusal(Reason reason, String message) {
    /** The cause, for programs. */
    public enum Reason {
        NO_SUCH_ROOM,
        ROOM_FULL,
        VERSION_MISMATCH,
        GAME_MISMATCH,
        WRONG_KEY,
        RATE_LIMITED,
        UNREACHABLE,
        /** The room does not have the seat that a member came back to. */
        WRONG_TOKEN,

        /** The other side broke the protocol. */
        BAD_MESSAGE,
        KICKED,
        /** The room closed, or the connection to it broke, between matches. */
        HOST_LOST,
        /** The member's role does not allow the request. The member stays in the room. */
        NOT_ALLOWED,
        /** A start needs enough players, and all of them ready. The member stays in the room. */
        NOT_READY,
        /** The game or the members cannot use those rules. The member stays in the room. */
        BAD_RULES,
        /** A note was dropped, since the member sends too many. The member stays in the room. */
        TOO_FAST;

        /** Whether the member is out of the room afterwards. */
        public boolean isFinal() {
            return this != NOT_ALLOWED && this != NOT_READY && this != BAD_RULES && this != TOO_FAST;
        }
    }
}
