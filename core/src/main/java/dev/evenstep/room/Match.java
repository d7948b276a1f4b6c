package dev.evenstep.room;

import dev.evenstep.Ending;
import dev.evenstep.Setup;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.ByteWriter;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message;

/** One match as the room runs it. */
sealed interface Match permits InputSyncMatch, ReplicatedMatch {
    /** How many rows it has confirmed. */
    int confirmed();

    Setup setup();

    boolean isOver();

    /** Brings in a newcomer, or a member's new process, which has been sent the {@link #setup}. */
    void enter(Member member, long now);

    /** Follows the lobby's seats. A member whose seats have changed is away until it asks for its new ones. */
    void reseat();

    /** A member is gone for good. The match goes on if enough seats are still held. */
    void leave(Member member, Ending.Reason reason);

    void receive(Member member, ByteReader in, long now) throws MalformedException;

    void receive(Member member, Message message, long now) throws MalformedException;

    /** Does what is due, and returns when to call again. */
    long advance(long now);

    /** The memory that it holds on no one member's behalf, beyond what {@link MemoryMeter#fixedBytes} covers. */
    long heldBytes(MemoryMeter meter);

    /** The memory that it holds on this member's behalf. */
    long heldBytes(Member member);

    /** The memory budget is spent, so it gives up what play can go on without. */
    default void shed() {}

    /** The budget has memory to spare again. */
    default void growAgain() {}

    /** Whether {@link #pack} can be called now. */
    boolean canMove();

    /** Writes all that another room needs to carry the match on. */
    void pack(ByteWriter out);

    /** The room is closing. */
    void abandon(String message);

    /** What the others are told when a match ends because {@code member} is gone. */
    static String departure(Member member, Ending.Reason reason) {
        return member.name
                + switch (reason) {
                    case LEFT -> " left the match.";
                    case DESYNC -> "'s game kept going out of sync.";
                    case GAME_ERROR -> "'s game failed.";
                    case LEFT_BEHIND -> " could not catch up.";
                    default -> " lost the connection.";
                };
    }

    /** What members are told when the game has stopped by itself. */
    static String conclusion(Ending.Reason reason) {
        return reason == Ending.Reason.TICK_LIMIT ? "The match reached its tick limit." : "The match is over.";
    }

    /** The setup bytes that nobody has been charged for, such as those of a player who has left. */
    static long uncountedBytes(Setup setup, MemoryMeter meter) {
        long bytes = meter.countOnce(setup.ownerBytes());
        for (int seat = 0; seat < setup.seats(); seat++) {
            bytes += meter.countOnce(setup.players().get(seat).bytes());
        }
        return bytes;
    }
}
