package dev.evenstep.protocol;

import dev.evenstep.Late;
import dev.evenstep.Rules;

/**
 * The header of the room's packet to a member, in lockstep and rollback. A span of the input log follows for every seat. One
 * object serves for every packet, so that none allocates.
 *
 * <pre>
 * varint  run
 * varint  epoch &lt;&lt; 3 | HAS_SEATS | HAS_CAPTURE | HAS_CHECKSUM_ACK
 * varint  seats                                if HAS_SEATS
 * varint  captureTick                          if HAS_CAPTURE
 * varint  slipTicks
 * varint  firstTick
 * near    receivedTick, from firstTick
 * varint  lateInputs                           under the FILL policy
 * near    checksumAckTick, from firstTick      if HAS_CHECKSUM_ACK
 * </pre>
 */
public final class RoomInputHeader {
    /** The value of an optional field that the packet lacks. */
    public static final int ABSENT = -1;

    private static final int HAS_CHECKSUM_ACK = 1;
    private static final int HAS_CAPTURE = 2;
    private static final int HAS_SEATS = 4;
    private static final int FLAG_BITS = 3;

    /** See {@link PresenceEpoch}. */
    public int epoch;

    /** Optional: a bit mask of the epoch's seats. It is sent until the member has echoed the epoch. */
    public int seats;

    /** Optional: the member is to keep its state after this many ticks, for the room to ask for. */
    public int captureTick;

    /** How far the room has held the match's clock back. */
    public int slipTicks;

    /** The tick at which every span starts. */
    public int firstTick;

    /** The room has the member's input of this epoch for the ticks before this one. */
    public int receivedTick;

    /** How many of the member's inputs came late, and were moved to a later tick. */
    public int lateInputs;

    /** Optional: the tick of the member's latest checksum that the room has. */
    public int checksumAckTick;

    private final boolean hasLateInputs;

    public RoomInputHeader(Late policy) {
        hasLateInputs = policy == Late.FILL;
    }

    public void write(ByteWriter out, int run) {
        int flags = (seats == ABSENT ? 0 : HAS_SEATS)
                | (captureTick == ABSENT ? 0 : HAS_CAPTURE)
                | (checksumAckTick == ABSENT ? 0 : HAS_CHECKSUM_ACK);
        out.varint(run).varint((long) epoch << FLAG_BITS | flags);
        if (seats != ABSENT) {
            out.varint(seats);
        }
        if (captureTick != ABSENT) {
            out.varint(captureTick);
        }
        out.varint(slipTicks).varint(firstTick).near(firstTick, receivedTick);
        if (hasLateInputs) {
            out.varint(lateInputs);
        }
        if (checksumAckTick != ABSENT) {
            out.near(firstTick, checksumAckTick);
        }
    }

    /** Returns false, and reads no further, if the packet is of another run. */
    public boolean read(ByteReader in, int run) throws MalformedException {
        if (in.varint() != run) {
            return false;
        }
        int epochAndFlags = in.varint();
        epoch = epochAndFlags >>> FLAG_BITS;
        seats = (epochAndFlags & HAS_SEATS) == 0 ? ABSENT : in.varint();
        captureTick = (epochAndFlags & HAS_CAPTURE) == 0 ? ABSENT : in.varint(Rules.NO_LIMIT);
        slipTicks = in.varint();
        firstTick = in.varint(Rules.NO_LIMIT);
        receivedTick = in.near(firstTick, Rules.NO_LIMIT);
        lateInputs = hasLateInputs ? in.varint() : 0;
        checksumAckTick = (epochAndFlags & HAS_CHECKSUM_ACK) == 0 ? ABSENT : in.near(firstTick, Rules.NO_LIMIT);
        return true;
    }
}
