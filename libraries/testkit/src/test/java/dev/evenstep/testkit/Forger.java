package dev.evenstep.testkit;

import dev.evenstep.Bytes;
import dev.evenstep.Limits;
import dev.evenstep.protocol.DatagramHeader;
import dev.evenstep.protocol.Message.Welcome;
import dev.evenstep.testkit.network.SimulatedPacketCipher;
import dev.evenstep.transport.PacketCipher;
import java.util.Arrays;

/** Holds one direction's key, as only the two ends should, and uses it to break the rules on purpose. */
final class Forger {
    private final Bytes key;
    private final int link;
    private long number;

    Forger(Player<?> player, Direction direction) {
        Welcome keys = player.transport.welcome();
        key = direction == Direction.UP ? keys.upKey() : keys.downKey();
        link = keys.link();
        number = (direction == Direction.UP ? player.transport.up : player.transport.down)
                .sent()
                .sentPackets();
    }

    Forger(Bytes key, int link, long number) {
        this.key = key;
        this.link = link;
        this.number = number;
    }

    byte[] open(byte[] datagram) {
        number = DatagramHeader.number(datagram, number);
        var plaintext = new byte[Limits.DATAGRAM_BYTES];
        return Arrays.copyOf(
                plaintext, new SimulatedPacketCipher(key).decrypt(number, datagram, datagram.length, plaintext));
    }

    /** Seals under the number of the datagram that was opened last, plus {@code ahead}. */
    byte[] seal(byte[] plaintext, int ahead) {
        var datagram = new byte[plaintext.length + PacketCipher.OVERHEAD];
        DatagramHeader.write(datagram, link, number + ahead);
        new SimulatedPacketCipher(key).encrypt(number + ahead, plaintext, plaintext.length, datagram);
        return datagram;
    }
}
