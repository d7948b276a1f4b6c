package dev.evenstep.transport;

import dev.evenstep.Bytes;
import dev.evenstep.protocol.DatagramHeader;

/**
 * Encrypts and authenticates the datagrams of one direction of one link. A driver supplies it, since {@code core} must run where the
 * JDK's ciphers do not.
 *
 * <pre>
 * | {@link DatagramHeader} | ciphertext | tag: up to 16 |
 * </pre>
 */
public interface PacketCipher {
    int TAG_BYTES = 16;

    /** The most that a datagram has beside its plaintext. */
    int OVERHEAD = DatagramHeader.BYTES + TAG_BYTES;

    int NOT_AUTHENTIC = -1;

    /** For a link whose datagrams go over a connection that is secure already. */
    PacketCipher NONE = new PacketCipher() {
        @Override
        public int encrypt(long number, byte[] plaintext, int length, byte[] datagram) {
            System.arraycopy(plaintext, 0, datagram, DatagramHeader.BYTES, length);
            return DatagramHeader.BYTES + length;
        }

        @Override
        public int decrypt(long number, byte[] datagram, int length, byte[] plaintext) {
            System.arraycopy(datagram, DatagramHeader.BYTES, plaintext, 0, length - DatagramHeader.BYTES);
            return length - DatagramHeader.BYTES;
        }
    };

    @FunctionalInterface
    interface Factory {
        PacketCipher forKey(Bytes key);
    }

    /** Fills {@code datagram} after its header, and returns its whole length. {@code number} is never used twice. */
    int encrypt(long number, byte[] plaintext, int length, byte[] datagram);

    /** Fills {@code plaintext}, and returns its length or {@link #NOT_AUTHENTIC}. */
    int decrypt(long number, byte[] datagram, int length, byte[] plaintext);
}
