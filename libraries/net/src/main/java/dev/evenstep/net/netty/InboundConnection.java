package dev.evenstep.net.netty;

import dev.evenstep.protocol.ControlChannel;
import java.net.InetSocketAddress;

/** The host's end of a connection that it has accepted. */
public interface InboundConnection extends ControlChannel {
    InetSocketAddress peer();

    /** Ends it at once, whatever is queued. */
    default void cut() {
        close();
    }

    /** False for a caller in this process, which cannot go to another node. */
    default boolean canFollowRedirects() {
        return this instanceof ControlStream;
    }
}
