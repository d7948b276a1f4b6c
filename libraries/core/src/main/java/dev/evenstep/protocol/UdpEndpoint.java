package dev.evenstep.protocol;

import dev.evenstep.Bytes;
import dev.evenstep.Limits;

/** An IPv4 or IPv6 address and a UDP port. */
public record UdpEndpoint(Bytes address, int port) {
    /** How many of its own a member may offer. */
    public static final int MAX_OFFERED = 4;

    public static final Codec<UdpEndpoint> CODEC =
            new Codec<>((out, to) -> out.bytes(to.address).u16(to.port), in -> new UdpEndpoint(in.bytes(16), in.u16()));

    public UdpEndpoint {
        if (address.size() != 4 && address.size() != 16) {
            throw new IllegalArgumentException("An address has 4 or 16 bytes.");
        }
        Limits.check("The port", port, 1, 65535);
    }
}
