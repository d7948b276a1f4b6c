package dev.evenstep.testkit.network;

import dev.evenstep.Bytes;
import dev.evenstep.Dice;
import dev.evenstep.transport.PacketCipher;
import java.nio.ByteBuffer;

/**
 * Stands in for a cipher in the simulator, which has no eavesdropper. It hides nothing, but its datagrams have a real cipher's size,
 * and one that is changed, or made with another key or number, is refused.
 */
public final class SimulatedPacketCipher implements PacketCipher {
    private final long key;

    public SimulatedPacketCipher(Bytes key) {
        this.key = ByteBuffer.wrap(key.toArray()).getLong();
    }

    @Override
    public int encrypt(long number, byte[] plaintext, int length, byte[] datagram) {
        int end = NONE.encrypt(number, plaintext, length, datagram);
        ByteBuffer.wrap(datagram, end, TAG_BYTES)
                .putLong(checksum(number, datagram, end))
                .putLong(0);
        return end + TAG_BYTES;
    }

    @Override
    public int decrypt(long number, byte[] datagram, int length, byte[] plaintext) {
        if (length <= OVERHEAD) {
            return NOT_AUTHENTIC;
        }
        int end = length - TAG_BYTES;
        var tag = ByteBuffer.wrap(datagram, end, TAG_BYTES);
        return tag.getLong() == checksum(number, datagram, end) && tag.getLong() == 0
                ? NONE.decrypt(number, datagram, end, plaintext)
                : NOT_AUTHENTIC;
    }

    private long checksum(long number, byte[] datagram, int length) {
        long checksum = Dice.mix(key + number);
        for (int i = 0; i < length; i++) {
            checksum = Dice.mix(checksum + datagram[i]);
        }
        return checksum;
    }
}
