package dev.evenstep.protocol;

import dev.evenstep.Rules;

/**
 * The header of a member's packet to the room, in a match with views. In a present epoch, a span of input follows for each of that
 * epoch's seats.
 *
 * <pre>
 * varint   the {@link RunOrLeaseTag} of the run
 * varint   epoch        see {@link PresenceEpoch}
 * ViewAck  views
 * varint   firstTick    where every span starts
 * </pre>
 */
public record MemberViewHeader(int epoch, ViewAck views, int firstTick) {
    public void write(ByteWriter out, int run) {
        views.write(out.varint(RunOrLeaseTag.ofRun(run)).varint(epoch)).varint(firstTick);
    }

    /** Reads what follows the tag. */
    public static MemberViewHeader read(ByteReader in) throws MalformedException {
        return new MemberViewHeader(in.varint(), ViewAck.read(in), in.varint(Rules.NO_LIMIT));
    }
}
