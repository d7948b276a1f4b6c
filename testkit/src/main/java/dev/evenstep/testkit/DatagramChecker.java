package dev.evenstep.testkit;

import dev.evenstep.Bytes;
import dev.evenstep.Limits;
import dev.evenstep.protocol.Message.Welcome;
import dev.evenstep.transport.PacketCipher;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Watches datagrams and keys for a size over the limit, and for a key and nonce that are used together twice. */
final class DatagramChecker {
    private final Set<Bytes> keys = new HashSet<>();
    private final Map<Long, Long> lastNumbers = new HashMap<>();

    void issued(Welcome welcome) {
        issued(welcome.upKey());
        issued(welcome.downKey());
    }

    /** Only one end may ever seal with {@code key}. */
    void issued(Bytes key) {
        if (!keys.add(key)) {
            throw new Violation(Violation.Invariant.BOUNDS, "a key was issued twice");
        }
    }

    void sent(byte[] datagram, Direction way) {
        if (datagram.length > Limits.DATAGRAM_BYTES) {
            throw new Violation(Violation.Invariant.BOUNDS, "a datagram has " + datagram.length + " bytes");
        }
        long key = 2L * PacketCipher.linkId(datagram) + (way == Direction.UP ? 0 : 1);
        long last = lastNumbers.getOrDefault(key, -1L);
        long number = PacketCipher.number(datagram, last);
        if (number <= last) {
            throw new Violation(Violation.Invariant.BOUNDS, "packet number " + number + " was used again");
        }
        lastNumbers.put(key, number);
    }
}
