package dev.evenstep.room;

import dev.evenstep.Bytes;
import dev.evenstep.link.Link;
import dev.evenstep.wire.Message.Hello;
import dev.evenstep.wire.Nanos;
import java.util.List;
import java.util.OptionalInt;

/** The room's record of a client that it has let in. */
final class Member {
    final int id;
    final String name;
    final List<String> seatNames;
    final OptionalInt delay;
    final Connection connection;
    final Link link;
    List<Integer> seats;
    Bytes setup = Bytes.EMPTY;
    int readyFor = -1;

    /** The round trip that the lobby shows. */
    int pingMillis;

    Member(int id, Hello hello, List<Integer> seats, Connection connection, Link link) {
        this.id = id;
        name = hello.name().isEmpty() ? numbered(seats.get(0)) : hello.name();
        seatNames = hello.seats();
        delay = hello.delay();
        this.seats = seats;
        this.connection = connection;
        this.link = link;
    }

    /** The name on one of its seats. */
    String nameOn(int seat) {
        int index = seats.indexOf(seat);
        String given = seatNames.get(index);
        return !given.isEmpty() ? given : index == 0 ? name : numbered(seat);
    }

    private static String numbered(int seat) {
        return "Player " + (seat + 1);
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
