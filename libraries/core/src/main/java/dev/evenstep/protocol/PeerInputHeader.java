package dev.evenstep.protocol;

import dev.evenstep.Rules;
import dev.evenstep.protocol.Message.Begin;
import java.util.List;

/**
 * The header of a packet of input on a direct path. A span follows for each of the seats. It is no object, so that no packet
 * allocates.
 *
 * <pre>
 * varint    matchId      never {@link HolePunchProbe#MARKER}
 * varint[]  seats
 * varint    firstTick    where every span starts
 * </pre>
 */
public final class PeerInputHeader {
    /** What {@link #readFirstTick} gives for a packet that names other seats. */
    public static final int OTHER_SEATS = -1;

    private static final int MAX_TWO_BYTE_PRIME = 16381;

    private PeerInputHeader() {}

    /** Names a match on direct paths, where the members' runs may differ. */
    public static int matchId(Begin begin) {
        return 1 + (int) (begin.originMicros() % MAX_TWO_BYTE_PRIME);
    }

    public static void write(ByteWriter out, int matchId, List<Integer> seats, int firstTick) {
        out.varint(matchId).varint(seats.size());
        for (int i = 0; i < seats.size(); i++) {
            out.varint(seats.get(i));
        }
        out.varint(firstTick);
    }

    /** Reads what follows the match's id, if the packet is for exactly the {@code expectedSeats}. */
    public static int readFirstTick(ByteReader in, List<Integer> expectedSeats) throws MalformedException {
        boolean same = in.varint() == expectedSeats.size();
        for (int i = 0; same && i < expectedSeats.size(); i++) {
            same = in.varint() == expectedSeats.get(i);
        }
        return same ? in.varint(Rules.NO_LIMIT) : OTHER_SEATS;
    }
}
