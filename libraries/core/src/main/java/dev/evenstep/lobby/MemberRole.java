package dev.evenstep.lobby;

import dev.evenstep.protocol.Message;
import dev.evenstep.protocol.Message.Assign;
import dev.evenstep.protocol.Message.ChangeAccess;
import dev.evenstep.protocol.Message.ChangeRules;
import dev.evenstep.protocol.Message.Chunk;
import dev.evenstep.protocol.Message.FirstMessage;
import dev.evenstep.protocol.Message.ForeignHello;
import dev.evenstep.protocol.Message.Kick;
import dev.evenstep.protocol.Message.Leave;
import dev.evenstep.protocol.Message.Start;
import dev.evenstep.protocol.Message.TransferKind;
import java.util.Set;

/** Who a connection is to the room, and the one table of which messages each may send. */
public enum MemberRole {
    STRANGER,
    /** A player or a spectator. */
    MEMBER,
    /** A member that acts for an owner who is silent. It may start a match, and has none of the owner's other powers. */
    STAND_IN,
    OWNER;

    private static final Set<Class<?>> OWNERS_MESSAGES =
            Set.of(ChangeRules.class, Kick.class, Assign.class, ChangeAccess.class);

    public boolean maySend(Message message) {
        if (message instanceof FirstMessage || message instanceof ForeignHello) {
            return this == STRANGER;
        } else if (message instanceof Start) {
            return this == OWNER || this == STAND_IN;
        } else if (OWNERS_MESSAGES.contains(message.getClass())) {
            return this == OWNER;
        } else if (message instanceof Chunk chunk) {
            boolean forMatch = chunk.transferKind() == TransferKind.SETUP && chunk.key() == Chunk.OF_MATCH;
            boolean fromRoomOnly =
                    chunk.transferKind() == TransferKind.MATCH || chunk.transferKind() == TransferKind.REMAINING_VIEWS;
            return !fromRoomOnly && (forMatch ? this == OWNER : this != STRANGER);
        } else if (message instanceof Message.FromAnyMember) {
            return this != STRANGER;
        }
        return message instanceof Leave;
    }
}
