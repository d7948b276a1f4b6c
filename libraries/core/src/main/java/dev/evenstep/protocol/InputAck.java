package dev.evenstep.protocol;

import java.util.List;

/**
 * What the room tells a member about its seats and its input, in every mode. It is the common part of {@link RoomInputHeader} and
 * {@link RoomViewHeader}. One object serves for every packet, so that none allocates.
 */
public abstract class InputAck {
    private static final int HAS_SEATS = 1;

    /** See {@link PresenceEpoch}. */
    public int epoch;

    /** A present epoch's seats, until the member has echoed the epoch. Otherwise it is empty. */
    public List<Integer> seats = List.of();

    /** How far the room has held the match's clock back. */
    public int slipTicks;

    /** The room has the member's input of this epoch for the ticks before this one. */
    public int receivedTick;

    /** How many of the member's inputs came late, and were moved to a later tick. */
    public int lateInputs;

    /** Writes the epoch with a subclass's {@code flags} below it, then any seats, then the slip. */
    void writeStart(ByteWriter out, int flags, int flagBits) {
        out.varint(((long) epoch << flagBits | flags) << 1 | (seats.isEmpty() ? 0 : HAS_SEATS));
        if (!seats.isEmpty()) {
            ValueCodec.SEATS.write(out, seats);
        }
        out.varint(slipTicks);
    }

    /** Returns the subclass's flags. */
    int readStart(ByteReader in, int flagBits) throws MalformedException {
        int packed = in.varint();
        epoch = packed >>> (1 + flagBits);
        seats = (packed & HAS_SEATS) == 0 ? List.of() : ValueCodec.SEATS.read(in);
        slipTicks = in.varint();
        return (packed >>> 1) & ((1 << flagBits) - 1);
    }
}
