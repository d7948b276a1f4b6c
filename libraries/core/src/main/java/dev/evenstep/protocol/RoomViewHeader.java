package dev.evenstep.protocol;

import dev.evenstep.Limits;
import dev.evenstep.Rules;

/**
 * The header of the room's packet to a member, in a match with views. The id of the view's author and a view may follow.
 *
 * <pre>
 * varint    the {@link RunOrLeaseTag} of the run
 * varint    epoch, then the bits QUIET and HAS_SEATS
 * varint[]  seats                              if HAS_SEATS
 * varint    slipTicks
 * varint    seatCount                          this and the rest only in a present epoch
 * varint    receivedTick
 * signed    earliness
 * varint    lateInputs
 * near      firstExcludedTick, from receivedTick, for each of seatCount seats
 * </pre>
 */
public final class RoomViewHeader extends InputAck {
    /** The parts of a tick in which {@link #earliness} is counted. */
    public static final int EARLINESS_UNITS = 8;

    private static final int QUIET = 1;
    private static final int FLAG_BITS = 1;

    /** Nothing that the member sees has changed lately, so the room sends packets rarely, and so may the member. */
    public boolean quiet;

    public int seatCount;

    /** How long before it was due the member's newest input came. */
    public long earliness;

    /** For each of the {@link #seatCount} seats, the first tick of its input that the view does not include. */
    public final int[] firstExcludedTick = new int[Limits.LOCAL_SEATS];

    public void write(ByteWriter out, int run) {
        writeStart(out.varint(RunOrLeaseTag.ofRun(run)), quiet ? QUIET : 0, FLAG_BITS);
        if (PresenceEpoch.isPresent(epoch)) {
            out.varint(seatCount).varint(receivedTick).signed(earliness).varint(lateInputs);
            for (int i = 0; i < seatCount; i++) {
                out.near(receivedTick, firstExcludedTick[i]);
            }
        }
    }

    /** Reads what follows the tag. */
    public void read(ByteReader in) throws MalformedException {
        quiet = readStart(in, FLAG_BITS) == QUIET;
        seatCount = 0;
        receivedTick = 0;
        if (PresenceEpoch.isPresent(epoch)) {
            seatCount = in.varint(Limits.LOCAL_SEATS);
            receivedTick = in.varint(Rules.NO_LIMIT);
            earliness = in.signed();
            lateInputs = in.varint();
            for (int i = 0; i < seatCount; i++) {
                firstExcludedTick[i] = in.near(receivedTick, receivedTick);
            }
        }
    }
}
