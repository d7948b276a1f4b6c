package dev.evenstep.protocol;

/**
 * A packet that opens a direct path, or answers one that does.
 *
 * <pre>
 * varint  MARKER
 * i64     token    stands for the address that it was sent to; NONE if no answer is needed
 * i64     echo     the token of the probe that it answers, or NONE
 * </pre>
 */
public record HolePunchProbe(long token, long echo) {
    public static final int MARKER = 0;
    public static final long NONE = 0;

    public void write(ByteWriter out) {
        out.varint(MARKER).i64(token).i64(echo);
    }

    /** Reads what follows the marker. */
    public static HolePunchProbe read(ByteReader in) throws MalformedException {
        return new HolePunchProbe(in.i64(), in.i64());
    }
}
