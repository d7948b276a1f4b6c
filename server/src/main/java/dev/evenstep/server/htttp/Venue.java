package dev.evenstep.server.htttp;

import dev.evenstep.link.DataPath;
import dev.evenstep.room.Allowance;
import dev.evenstep.wire.Line;
import java.net.InetSocketAddress;

/** The server behind the door, which the door reaches just as a remote client would. It is called on the door's loop. */
public interface Venue {
    /** Opens a control stream for someone at {@code peer}. The server answers on {@code down}, from a thread of its own. */
    Line dial(InetSocketAddress peer, Line down);

    /** It keeps {@code bytes}. */
    void datagram(DataPath from, byte[] bytes);

    Allowance allowance();
}
