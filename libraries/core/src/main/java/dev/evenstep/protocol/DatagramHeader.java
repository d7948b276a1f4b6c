package dev.evenstep.protocol;

/**
 * The start of every datagram. It is authenticated, but not encrypted.
 *
 * <pre>
 * i32  the link's id
 * u16  the low bits of the packet's number
 * </pre>
 */
public final class DatagramHeader {
    public static final int BYTES = 6;

    private DatagramHeader() {}

    public static void write(byte[] datagram, int linkId, long number) {
        long header = (long) linkId << Short.SIZE | (number & 0xffff);
        for (int i = 0; i < BYTES; i++) {
            datagram[i] = (byte) (header >> (Byte.SIZE * (BYTES - 1 - i)));
        }
    }

    /** The link that a datagram of at least {@link #BYTES} bytes claims to belong to. */
    public static int linkId(byte[] datagram) {
        return (datagram[0] << 24) | (datagram[1] & 0xff) << 16 | (datagram[2] & 0xff) << 8 | (datagram[3] & 0xff);
    }

    /** The packet number nearest to {@code expected} that has the datagram's low bits. */
    public static long number(byte[] datagram, long expected) {
        return expected + (short) (((datagram[4] << 8) | (datagram[5] & 0xff)) - expected);
    }
}
