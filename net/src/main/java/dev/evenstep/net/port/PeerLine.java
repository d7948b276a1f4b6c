package dev.evenstep.net.port;

import dev.evenstep.wire.Line;
import java.net.InetSocketAddress;

/** The line to someone who has called a host. */
public interface PeerLine extends Line {
    InetSocketAddress peer();

    /** Ends the line at once, whatever is queued. */
    void cut();
}
