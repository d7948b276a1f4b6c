package dev.evenstep.room;

import dev.evenstep.Bytes;
import dev.evenstep.link.Link;
import dev.evenstep.wire.Message;
import dev.evenstep.wire.Nanos;
import java.util.List;
import java.util.OptionalInt;

/** The room's record of a client that it has let in. */
final class Member {
    final int id;
    final String name;
    final OptionalInt delay;
    final Connection connection;
    final Link link;
    List<Integer> seats;
    Bytes setup = Bytes.EMPTY;
    int readyFor = -1;

    /** The round trip that the lobby shows. */
    int pingMillis;

    Member(int id, String name, OptionalInt delay, List<Integer> seats, Connection connection, Link link) {
        this.id = id;
        this.name = name;
        this.delay = delay;
        this.seats = seats;
        this.connection = connection;
        this.link = link;
    }

    void send(Message message) {
        connection.line.send(message);
    }

    /** Updates the ping to show if it has moved by enough to be worth a message, and says whether it did. */
    boolean refreshPing() {
        int measured = (int) Math.round(link.roundTrip().nanos() / Nanos.MILLI);
        boolean moved = Math.abs(measured - pingMillis) > 1 + pingMillis / 10;
        if (moved) {
            pingMillis = measured;
        }
        return moved;
    }
}
