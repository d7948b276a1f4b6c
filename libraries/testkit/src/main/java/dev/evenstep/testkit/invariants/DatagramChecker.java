package dev.evenstep.testkit.invariants;

import dev.evenstep.Bytes;
import dev.evenstep.Limits;
import dev.evenstep.protocol.DatagramHeader;
import dev.evenstep.protocol.Message.Welcome;
import dev.evenstep.testkit.Direction;
import dev.evenstep.testkit.Violation;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Watches datagrams and keys for a size over the limit, and for a key and nonce that are used together twice. */
public final class DatagramChecker {
    private final Set<Bytes> keys = new HashSet<>();
    private final Map<Long, Long> lastNumbers = new HashMap<>();

    public void issued(Welcome welcome) {
        issued(welcome.upKey());
        issued(welcome.downKey());
    }

    /** Only one end may ever seal with {@code key}. */
    public void issued(Bytes key) {
        if (!keys.add(key)) {
            throw new Violation(Violation.Invariant.BOUNDS, "a key was issued twice");
        }
    }

    public void sent(byte[] datagram, Direction way) {
        if (datagram.length > Limits.DATAGRAM_BYTES) {
            throw new Violation(Violation.Invariant.BOUNDS, "a datagram has " + datagram.length + " bytes");
        }
        long key = 2L * DatagramHeader.linkId(datagram) + (way == Direction.UP ? 0 : 1);
        long last = lastNumbers.getOrDefault(key, -1L);
        long number = DatagramHeader.number(datagram, last);
        if (number <= last) {
            throw new Violation(Violation.Invariant.BOUNDS, "packet number " + number + " was used again");
        }
        lastNumbers.put(key, number);
    }
}
