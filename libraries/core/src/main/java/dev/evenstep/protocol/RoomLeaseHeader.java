package dev.evenstep.protocol;

import dev.evenstep.Rules;

/**
 * The header of the room's packet to a member that simulates an elected match. A span of the input log follows for every seat.
 *
 * <pre>
 * varint   the {@link RunOrLeaseTag} of the lease
 * varint   startTick    the first tick that the member simulates
 * ViewAck  views
 * varint   requiredCommands    the member must ignore the spans unless it has been sent this many under the lease
 * varint   firstTick    where every span starts
 * </pre>
 */
public record RoomLeaseHeader(int startTick, ViewAck views, int requiredCommands, int firstTick) {
    public void write(ByteWriter out, int lease) {
        views.write(out.varint(RunOrLeaseTag.ofLease(lease)).varint(startTick))
                .varint(requiredCommands)
                .varint(firstTick);
    }

    /** Reads what follows the tag. */
    public static RoomLeaseHeader read(ByteReader in, int tickLimit) throws MalformedException {
        return new RoomLeaseHeader(in.varint(tickLimit), ViewAck.read(in), in.varint(), in.varint(Rules.NO_LIMIT));
    }
}
