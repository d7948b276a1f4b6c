package dev.evenstep.room;

import dev.evenstep.wire.Message;
import dev.evenstep.wire.Message.Ask;
import dev.evenstep.wire.Message.ChangeRules;
import dev.evenstep.wire.Message.Chunk;
import dev.evenstep.wire.Message.ForeignHello;
import dev.evenstep.wire.Message.Hash;
import dev.evenstep.wire.Message.Hello;
import dev.evenstep.wire.Message.Kick;
import dev.evenstep.wire.Message.Leave;
import dev.evenstep.wire.Message.Ready;
import dev.evenstep.wire.Message.Start;

/** Who a connection is to the room, and the one table of which messages each may send. */
enum Role {
    STRANGER,
    PLAYER,
    OWNER;

    boolean maySend(Message message) {
        if (message instanceof Hello || message instanceof ForeignHello || message instanceof Ask) {
            return this == STRANGER;
        } else if (message instanceof Start || message instanceof ChangeRules || message instanceof Kick) {
            return this == OWNER;
        } else if (message instanceof Chunk chunk) {
            return chunk.slot() == Chunk.MATCH ? this == OWNER : this != STRANGER;
        } else if (message instanceof Ready || message instanceof Hash) {
            return this != STRANGER;
        }
        return message instanceof Leave;
    }
}
