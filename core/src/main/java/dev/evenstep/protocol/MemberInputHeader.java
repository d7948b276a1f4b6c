package dev.evenstep.protocol;

/**
 * The header of a member's packet to the room, in lockstep and rollback. A span of input follows for each of its seats. One
 * object serves for every packet, so that none allocates.
 *
 * <pre>
 * varint  run
 * varint  epoch &lt;&lt; 1 | HAS_CHECKSUM
 * varint  confirmedTick
 * near    checksumTick, from confirmedTick     if HAS_CHECKSUM
 * i64     checksum                             if HAS_CHECKSUM
 * varint  seats
 * near    firstTick, from confirmedTick
 * </pre>
 */
public final class MemberInputHeader {
    private static final int HAS_CHECKSUM = 1;
    private static final int FLAG_BITS = 1;

    /** See {@link PresenceEpoch}. */
    public int epoch;

    /** The member has every cell of the rows before this tick. */
    public int confirmedTick;

    /** Whether the packet has the {@link #checksum} of the state after {@link #checksumTick} ticks. */
    public boolean hasChecksum;

    public int checksumTick;
    public long checksum;

    /** A bit mask: the seats whose spans follow or, while the member is away, those that it asks to have back. */
    public int seats;

    /** The tick at which every span starts. */
    public int firstTick;

    public void write(ByteWriter out, int run) {
        out.varint(run)
                .varint((long) epoch << FLAG_BITS | (hasChecksum ? HAS_CHECKSUM : 0))
                .varint(confirmedTick);
        if (hasChecksum) {
            out.near(confirmedTick, checksumTick).i64(checksum);
        }
        out.varint(seats).near(confirmedTick, firstTick);
    }

    /**
     * Returns false, and reads no further, if the packet is of another run. The room has confirmed the rows before
     * {@code maxConfirmedTick}, and takes no spans that start after {@code maxFirstTick}.
     */
    public boolean read(ByteReader in, int run, int maxConfirmedTick, int maxFirstTick) throws MalformedException {
        if (in.varint() != run) {
            return false;
        }
        int epochAndFlags = in.varint();
        epoch = epochAndFlags >>> FLAG_BITS;
        hasChecksum = (epochAndFlags & HAS_CHECKSUM) != 0;
        confirmedTick = in.varint(maxConfirmedTick);
        if (hasChecksum) {
            checksumTick = in.near(confirmedTick, confirmedTick);
            checksum = in.i64();
        }
        seats = in.varint();
        firstTick = in.near(confirmedTick, Math.max(maxFirstTick, confirmedTick));
        return true;
    }
}
