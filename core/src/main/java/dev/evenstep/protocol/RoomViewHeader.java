package dev.evenstep.protocol;

import dev.evenstep.Limits;
import java.util.List;

/**
 * The header of the room's packet to a member, in a match with views. It comes after a {@link ReplicationTag}, and a view may
 * follow it. One object serves for every packet.
 *
 * <pre>
 * varint    epoch &lt;&lt; 1 | HAS_SEATS
 * varint[]  seats                              if HAS_SEATS
 * varint    slipTicks
 * varint    seatCount                          this and the rest only in a present epoch
 * varint    receivedTick
 * signed    earliness
 * varint    lateInputs
 * near      firstExcludedTick, from receivedTick, for each of seatCount seats
 * </pre>
 */
public final class RoomViewHeader {
    private static final int HAS_SEATS = 1;
    private static final int FLAG_BITS = 1;

    /** See {@link PresenceEpoch}. */
    public int epoch;

    /** A present epoch's seats, until the member has echoed the epoch. Otherwise it is empty. */
    public List<Integer> seats = List.of();

    /** How far the room has held the match's clock back. */
    public int slipTicks;

    public int seatCount;

    /** The room has the member's input of this epoch for the ticks before this one. */
    public int receivedTick;

    /** How long before it was due the newest of that input came, in eighths of a tick. */
    public long earliness;

    /** How many of the member's inputs came late, and were moved to a later tick. */
    public int lateInputs;

    /** For each of the {@link #seatCount} seats, the first tick of its input that the view does not include. */
    public final int[] firstExcludedTick = new int[Limits.LOG_SEATS];

    public void write(ByteWriter out) {
        out.varint((long) epoch << FLAG_BITS | (seats.isEmpty() ? 0 : HAS_SEATS));
        if (!seats.isEmpty()) {
            out.list(seats, (to, seat) -> to.varint(seat));
        }
        out.varint(slipTicks);
        if (PresenceEpoch.isPresent(epoch)) {
            out.varint(seatCount).varint(receivedTick).signed(earliness).varint(lateInputs);
            for (int i = 0; i < seatCount; i++) {
                out.near(receivedTick, firstExcludedTick[i]);
            }
        }
    }

    /** The member can hold {@code maxSeatCount} of the match's {@code matchSeats}, and give input up to {@code maxTick}. */
    public void read(ByteReader in, int maxSeatCount, int matchSeats, int maxTick) throws MalformedException {
        int epochAndFlags = in.varint();
        epoch = epochAndFlags >>> FLAG_BITS;
        seats = (epochAndFlags & HAS_SEATS) == 0
                ? List.of()
                : in.list(maxSeatCount, from -> from.varint(matchSeats - 1));
        slipTicks = in.varint();
        seatCount = 0;
        receivedTick = 0;
        if (PresenceEpoch.isPresent(epoch)) {
            seatCount = in.varint(maxSeatCount);
            receivedTick = in.varint(maxTick);
            earliness = in.signed();
            lateInputs = in.varint();
            for (int i = 0; i < seatCount; i++) {
                firstExcludedTick[i] = in.near(receivedTick, receivedTick);
            }
        }
    }
}
