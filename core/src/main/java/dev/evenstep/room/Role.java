package dev.evenstep.room;

import dev.evenstep.wire.Message;
import dev.evenstep.wire.Message.Ask;
import dev.evenstep.wire.Message.Assign;
import dev.evenstep.wire.Message.Browse;
import dev.evenstep.wire.Message.Cargo;
import dev.evenstep.wire.Message.ChangeAccess;
import dev.evenstep.wire.Message.ChangeRules;
import dev.evenstep.wire.Message.Chunk;
import dev.evenstep.wire.Message.Claim;
import dev.evenstep.wire.Message.Create;
import dev.evenstep.wire.Message.Delay;
import dev.evenstep.wire.Message.Digest;
import dev.evenstep.wire.Message.Direct;
import dev.evenstep.wire.Message.ForeignHello;
import dev.evenstep.wire.Message.Hash;
import dev.evenstep.wire.Message.Hello;
import dev.evenstep.wire.Message.Kick;
import dev.evenstep.wire.Message.Leave;
import dev.evenstep.wire.Message.Note;
import dev.evenstep.wire.Message.Offer;
import dev.evenstep.wire.Message.Ready;
import dev.evenstep.wire.Message.Resume;
import dev.evenstep.wire.Message.Start;
import dev.evenstep.wire.Message.Tunnelled;

/** Who a connection is to the room, and the one table of which messages each may send. */
enum Role {
    STRANGER,
    /** A player or a spectator. */
    MEMBER,
    /** A member that acts for an owner who is silent. It may start a match, and has none of the owner's other powers. */
    STAND_IN,
    OWNER;

    boolean maySend(Message message) {
        if (message instanceof Hello
                || message instanceof ForeignHello
                || message instanceof Ask
                || message instanceof Resume
                || message instanceof Create
                || message instanceof Browse) {
            return this == STRANGER;
        } else if (message instanceof Start) {
            return this == OWNER || this == STAND_IN;
        } else if (message instanceof ChangeRules
                || message instanceof Kick
                || message instanceof Assign
                || message instanceof ChangeAccess) {
            return this == OWNER;
        } else if (message instanceof Chunk chunk) {
            boolean forMatch = chunk.cargo() == Cargo.SETUP && chunk.key() == Chunk.OF_MATCH;
            boolean fromRoomOnly = chunk.cargo() == Cargo.MATCH || chunk.cargo() == Cargo.REMAINING_VIEWS;
            return !fromRoomOnly && (forMatch ? this == OWNER : this != STRANGER);
        } else if (message instanceof Ready
                || message instanceof Hash
                || message instanceof Delay
                || message instanceof Claim
                || message instanceof Digest
                || message instanceof Tunnelled
                || message instanceof Offer
                || message instanceof Direct
                || message instanceof Note) {
            return this != STRANGER;
        }
        return message instanceof Leave;
    }
}
