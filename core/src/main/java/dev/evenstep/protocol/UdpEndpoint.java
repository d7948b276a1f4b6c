package dev.evenstep.protocol;

import dev.evenstep.Bytes;
import dev.evenstep.Limits;

/** An IPv4 or IPv6 address and a UDP port. */
public record UdpEndpoint(Bytes address, int port) {
    /** How many of its own a member may offer. */
    public static final int MAX_OFFERED = 4;

    public UdpEndpoint {
        if (address.size() != 4 && address.size() != 16) {
            throw new IllegalArgumentException("An address has 4 or 16 bytes.");
        }
        Limits.check("The port", port, 1, 65535);
    }

    public static UdpEndpoint read(ByteReader in) throws MalformedException {
        return new UdpEndpoint(in.bytes(16), in.u16());
    }

    public static void write(ByteWriter out, UdpEndpoint endpoint) {
        out.bytes(endpoint.address).u16(endpoint.port);
    }
}
