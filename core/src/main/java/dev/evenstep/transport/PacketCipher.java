package dev.evenstep.transport;

import dev.evenstep.Bytes;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/**
 * AES-GCM for one direction of one link. The nonce is the packet's number, and the header is authenticated.
 *
 * <pre>
 * | link id: 4 | low bits of the number: 2 | ciphertext | tag: 16 |
 * </pre>
 */
public final class PacketCipher {
    public static final int HEADER_BYTES = 6;
    public static final int OVERHEAD = HEADER_BYTES + 16;

    private final SecretKeySpec key;
    private final Cipher cipher;
    private final ByteBuffer nonce = ByteBuffer.allocate(12);

    public PacketCipher(Bytes key) {
        this.key = new SecretKeySpec(key.toArray(), "AES");
        try {
            cipher = Cipher.getInstance("AES/GCM/NoPadding");
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every JDK has AES-GCM.", e);
        }
    }

    /** The link that a datagram of at least {@link #OVERHEAD} bytes claims to belong to. */
    public static int linkId(byte[] datagram) {
        return (datagram[0] << 24) | (datagram[1] & 0xff) << 16 | (datagram[2] & 0xff) << 8 | (datagram[3] & 0xff);
    }

    /** The packet number nearest to {@code expected} that has the datagram's low bits. */
    public static long number(byte[] datagram, long expected) {
        return expected + (short) (((datagram[4] << 8) | (datagram[5] & 0xff)) - expected);
    }

    /** Fills {@code datagram} and returns its length. A number must never be used twice. */
    public int encrypt(int linkId, long number, byte[] plaintext, int length, byte[] datagram) {
        long header = (long) linkId << 16 | (number & 0xffff);
        for (int i = 0; i < HEADER_BYTES; i++) {
            datagram[i] = (byte) (header >> (8 * (HEADER_BYTES - 1 - i)));
        }
        try {
            start(Cipher.ENCRYPT_MODE, number, datagram);
            return HEADER_BYTES + cipher.doFinal(plaintext, 0, length, datagram, HEADER_BYTES);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Packet " + number + " could not be sealed.", e);
        }
    }

    /** Fills {@code plaintext} and returns its length, or -1 if the datagram is not authentic. */
    public int decrypt(long number, byte[] datagram, int length, byte[] plaintext) {
        try {
            start(Cipher.DECRYPT_MODE, number, datagram);
            return cipher.doFinal(datagram, HEADER_BYTES, length - HEADER_BYTES, plaintext, 0);
        } catch (AEADBadTagException e) {
            return -1;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Packet " + number + " could not be opened.", e);
        }
    }

    private void start(int mode, long number, byte[] datagram) throws GeneralSecurityException {
        cipher.init(
                mode, key, new GCMParameterSpec(128, nonce.putLong(4, number).array()));
        cipher.updateAAD(datagram, 0, HEADER_BYTES);
    }
}
