package dev.evenstep.net.port;

import dev.evenstep.protocol.ControlChannel;
import java.net.InetSocketAddress;

/** The line to someone who has called a host. */
public interface InboundConnection extends ControlChannel {
    InetSocketAddress peer();

    /** Ends the line at once, whatever is queued. */
    void cut();
}
