package dev.evenstep.server.rooms;

import dev.evenstep.Bytes;
import dev.evenstep.journal.StoredRoom;
import dev.evenstep.net.netty.ProcessClock;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.room.Room;
import java.util.OptionalInt;

/**
 * All that a server carries a room on from.
 *
 * @param replay what another node has recorded of its match; empty if nothing came
 */
record RecoveredRoom(StoredRoom stored, ServerRoomData data, Bytes replay) {
    void recoverInto(Room room) {
        try {
            room.recover(stored, OptionalInt.empty(), ProcessClock.now());
        } catch (MalformedException e) {
            throw new IllegalArgumentException("It cannot read " + e.getMessage() + ".", e);
        }
        if (data.fromPlayer() && room.isReserved()) {
            throw new IllegalArgumentException("Only a server can reserve a room.");
        }
    }
}
