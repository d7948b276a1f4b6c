package dev.evenstep.protocol;

import dev.evenstep.Rules;

/**
 * The header of a member's packet to the room, in lockstep and rollback. In a present epoch, a span of input follows for
 * each of that epoch's seats. One object serves for every packet, so that none allocates.
 *
 * <pre>
 * varint  run
 * varint  epoch, then the bits QUIET, WANTS_SEATS and HAS_CHECKSUM
 * varint  confirmedTick
 * near    checksumTick, from confirmedTick     if HAS_CHECKSUM
 * i64     checksum                             if HAS_CHECKSUM
 * near    firstTick, from confirmedTick
 * </pre>
 */
public final class MemberInputHeader {
    private static final int HAS_CHECKSUM = 1;
    private static final int WANTS_SEATS = 2;
    private static final int QUIET = 4;
    private static final int FLAG_BITS = 3;

    /** See {@link PresenceEpoch}. */
    public int epoch;

    /** The member has every cell of the rows before this tick. */
    public int confirmedTick;

    /** Whether the packet has the {@link #checksum} of the state after {@link #checksumTick} ticks. */
    public boolean hasChecksum;

    public int checksumTick;
    public long checksum;

    /** The member is away, has caught up, and asks for its seats back. */
    public boolean wantsSeats;

    /** The member sends packets rarely, since it is paused or has given its input far ahead. */
    public boolean quiet;

    /** The tick at which every span starts. */
    public int firstTick;

    public void write(ByteWriter out, int run) {
        int flags = (hasChecksum ? HAS_CHECKSUM : 0) | (wantsSeats ? WANTS_SEATS : 0) | (quiet ? QUIET : 0);
        out.varint(run).varint((long) epoch << FLAG_BITS | flags).varint(confirmedTick);
        if (hasChecksum) {
            out.near(confirmedTick, checksumTick).i64(checksum);
        }
        out.near(confirmedTick, firstTick);
    }

    /** Returns false, and reads no further, if the packet is of another run. The room has confirmed the rows before {@code maxConfirmedTick}. */
    public boolean read(ByteReader in, int run, int maxConfirmedTick) throws MalformedException {
        if (in.varint() != run) {
            return false;
        }
        int epochAndFlags = in.varint();
        epoch = epochAndFlags >>> FLAG_BITS;
        hasChecksum = (epochAndFlags & HAS_CHECKSUM) != 0;
        wantsSeats = (epochAndFlags & WANTS_SEATS) != 0;
        quiet = (epochAndFlags & QUIET) != 0;
        confirmedTick = in.varint(maxConfirmedTick);
        if (hasChecksum) {
            checksumTick = in.near(confirmedTick, confirmedTick);
            checksum = in.i64();
        }
        firstTick = in.near(confirmedTick, Rules.NO_LIMIT);
        return true;
    }
}
