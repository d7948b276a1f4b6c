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

    /** An id's top two bits are clear. Every QUIC packet has one of them set, so WebTransport can share the port. */
    public static final int LINK_ID_BITS = 30;

    private DatagramHeader() {}

    public static void write(byte[] datagram, int linkId, long number) {
        long header = (long) linkId << Short.SIZE | (number & 0xffff);
        for (int i = 0; i < BYTES; i++) {
            datagram[i] = (byte) (header >> (Byte.SIZE * (BYTES - 1 - i)));
        }
    }

    public static boolean isQuic(byte[] datagram) {
        return datagram.length > 0 && (datagram[0] & 0xc0) != 0;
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
