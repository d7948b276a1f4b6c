package dev.evenstep.net.trust;

import dev.evenstep.Bytes;
import dev.evenstep.protocol.DatagramHeader;
import dev.evenstep.transport.PacketCipher;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** AES-GCM for one direction of one link. The nonce is the packet's number, and the header is authenticated. */
public final class AesGcmPacketCipher implements PacketCipher {
    private final SecretKeySpec key;
    private final Cipher cipher;
    private final ByteBuffer nonce = ByteBuffer.allocate(12);

    public AesGcmPacketCipher(Bytes key) {
        this.key = new SecretKeySpec(key.toArray(), "AES");
        try {
            cipher = Cipher.getInstance("AES/GCM/NoPadding");
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every JDK has AES-GCM.", e);
        }
    }

    @Override
    public int encrypt(long number, byte[] plaintext, int length, byte[] datagram) {
        try {
            start(Cipher.ENCRYPT_MODE, number, datagram);
            return DatagramHeader.BYTES + cipher.doFinal(plaintext, 0, length, datagram, DatagramHeader.BYTES);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Packet " + number + " could not be encrypted.", e);
        }
    }

    @Override
    public int decrypt(long number, byte[] datagram, int length, byte[] plaintext) {
        try {
            start(Cipher.DECRYPT_MODE, number, datagram);
            int start = DatagramHeader.BYTES;
            return length <= OVERHEAD ? NOT_AUTHENTIC : cipher.doFinal(datagram, start, length - start, plaintext, 0);
        } catch (AEADBadTagException e) {
            return NOT_AUTHENTIC;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Packet " + number + " could not be decrypted.", e);
        }
    }

    private void start(int mode, long number, byte[] datagram) throws GeneralSecurityException {
        nonce.putLong(Integer.BYTES, number);
        cipher.init(mode, key, new GCMParameterSpec(Byte.SIZE * TAG_BYTES, nonce.array()));
        cipher.updateAAD(datagram, 0, DatagramHeader.BYTES);
    }
}
