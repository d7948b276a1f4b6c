package dev.evenstep.server.htttp;

import dev.evenstep.protocol.ControlChannel;
import dev.evenstep.room.MemberLimits;
import dev.evenstep.transport.DatagramPath;
import java.net.InetSocketAddress;

/** How the HTTTP port reaches its server, just as a remote client would. It is called on the port's loop. */
public interface RoomConnector {
    /** Opens a control stream for someone at {@code peer}. The server answers on {@code down}, from a thread of its own. */
    ControlChannel dial(InetSocketAddress peer, ControlChannel down);

    /** It keeps {@code bytes}. */
    void datagram(DatagramPath from, byte[] bytes);

    MemberLimits allowance();
}
