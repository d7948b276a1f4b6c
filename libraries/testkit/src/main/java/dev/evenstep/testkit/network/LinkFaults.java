package dev.evenstep.testkit.network;

import dev.evenstep.testkit.Direction;
import java.util.List;

/** Faults that a test has planned for the links, beside their ordinary loss and delay. */
public interface LinkFaults {
    /** Whether nothing passes just now, in that direction, for the member with those seats. */
    boolean isOut(List<Integer> seats, Direction way, long now);

    /** Passes the datagram to {@link SimLink#carry} now, later, twice, damaged or never. */
    void send(SimLink wire, byte[] datagram, long now);
}
