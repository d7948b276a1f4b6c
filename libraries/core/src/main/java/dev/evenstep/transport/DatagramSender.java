package dev.evenstep.transport;

import dev.evenstep.protocol.UdpEndpoint;
import java.util.Optional;

/** A way to send datagrams to one address. A driver supplies it; two are equal if they lead to the same place. */
@FunctionalInterface
public interface DatagramSender {
    /** Sends the first {@code length} bytes, which it must copy. It never blocks, and may lose them. */
    void send(byte[] datagram, int length);

    /** Where it leads, if that is an address. */
    default Optional<UdpEndpoint> endpoint() {
        return Optional.empty();
    }
}
