package dev.evenstep.protocol;

/**
 * Says which views have arrived.
 *
 * <pre>
 * varint  newest     the number of the newest, or 0
 * varint  earlier    bit n is set if the view n + 1 before that has arrived too
 * </pre>
 */
public record ViewAck(int newest, long earlier) {
    public ByteWriter write(ByteWriter out) {
        return out.varint(newest).varint(earlier);
    }

    public static ViewAck read(ByteReader in) throws MalformedException {
        return new ViewAck(in.varint(), in.varlong(Long.MAX_VALUE >> 1));
    }
}
