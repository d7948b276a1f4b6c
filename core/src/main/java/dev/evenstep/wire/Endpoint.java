package dev.evenstep.wire;

import dev.evenstep.Bytes;
import dev.evenstep.Limits;

/** An IPv4 or IPv6 address and a UDP port. */
public record Endpoint(Bytes address, int port) {
    /** How many of its own a member may offer. */
    public static final int MOST_OFFERED = 4;

    public Endpoint {
        if (address.size() != 4 && address.size() != 16) {
            throw new IllegalArgumentException("An address has 4 or 16 bytes.");
        }
        Limits.check("The port", port, 1, 65535);
    }

    public static Endpoint read(Reader in) throws Malformed {
        return new Endpoint(in.bytes(16), in.u16());
    }

    public static void write(Writer out, Endpoint endpoint) {
        out.bytes(endpoint.address).u16(endpoint.port);
    }
}
