package dev.evenstep.protocol;

/**
 * The header of the packet that a member which simulates an elected match sends to the room. A view of its game may follow.
 *
 * <pre>
 * varint  the {@link RunOrLeaseTag} of the lease
 * varint  receivedTick    it has the rows before this one
 * </pre>
 */
public record MemberLeaseHeader(int receivedTick) {
    public void write(ByteWriter out, int lease) {
        out.varint(RunOrLeaseTag.ofLease(lease)).varint(receivedTick);
    }

    /** Reads what follows the tag. */
    public static MemberLeaseHeader read(ByteReader in, int maxTick) throws MalformedException {
        return new MemberLeaseHeader(in.varint(maxTick));
    }
}
