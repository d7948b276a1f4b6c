package dev.evenstep.room;

import dev.evenstep.Bytes;
import dev.evenstep.Limits;
import dev.evenstep.link.Link;
import dev.evenstep.link.Silence;
import dev.evenstep.wire.Chunks;
import dev.evenstep.wire.Message;
import dev.evenstep.wire.Message.Hello;
import dev.evenstep.wire.Nanos;
import dev.evenstep.wire.Resumable;
import java.security.MessageDigest;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** The room's record of a client that it has let in. It outlives that client's connections, and even its process. */
final class Member {
    private static final long OFFLINE = Nanos.SECOND;

    final int id;
    final String name;
    final Bytes token;
    final boolean local;

    /** Runs from its latest datagram. */
    final Silence silence = new Silence();

    // Enough for both kinds of setup bytes at once, and then for a hash on every tick at the highest rate.
    final Budget bytes = new Budget(3 * Limits.SETUP_BYTES, 128 << 10);
    final Budget reliableNotes = new Budget(20, 5);
    final Budget unreliableNotes = new Budget(60, 60);
    final Chunks setupChunks = new Chunks();

    Resumable stream;
    Link link;
    List<String> seatNames;
    List<Integer> seats = List.of();
    OptionalInt delay;
    Bytes setup = Bytes.EMPTY;
    int readyFor = -1;

    /** Its part in the running match; null between matches, and once its own game has failed. */
    @Nullable
    Part part;

    /** Set while it has not been heard since a match that it was in, which earns it that match's patience. */
    boolean missedSinceMatch;

    /** What the lobby shows. */
    int pingMillis;

    boolean online = true;

    Member(int id, String name, Hello hello, Connection connection, Link link) {
        this.id = id;
        this.name = name;
        this.link = link;
        token = hello.token();
        local = connection.local;
        stream = new Resumable(connection.line);
        seatNames = hello.seats();
        delay = hello.delay();
    }

    boolean hasToken(Bytes given) {
        return MessageDigest.isEqual(token.toArray(), given.toArray());
    }

    void send(Message message) {
        stream.send(message);
    }

    /** The name on one of its seats. */
    String nameOn(int seat) {
        int index = seats.indexOf(seat);
        String given = index < seatNames.size() ? seatNames.get(index) : "";
        return !given.isEmpty() ? given : index == 0 ? name : numbered(seat);
    }

    static String numbered(int seat) {
        return "Player " + (seat + 1);
    }

    /** Updates what the lobby shows, and says whether a player has changed by enough to be worth a message. */
    boolean refresh() {
        int measured = (int) Math.round(link.roundTrip().nanos() / Nanos.MILLI);
        boolean heard = silence.nanos() < OFFLINE;
        boolean changed = heard != online || Math.abs(measured - pingMillis) > 1 + pingMillis / 10;
        if (changed) {
            pingMillis = measured;
            online = heard;
        }
        return changed && !seats.isEmpty();
    }
}
