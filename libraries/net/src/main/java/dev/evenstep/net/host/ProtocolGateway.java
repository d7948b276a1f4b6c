package dev.evenstep.net.host;

import dev.evenstep.GameType;
import dev.evenstep.Transport;
import dev.evenstep.lobby.MemberLimits;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * A further port of a server, on which players speak another protocol, such as HTTTP. The gateway plays for each of them as an
 * ordinary client. A server finds one with a {@link java.util.ServiceLoader}, so it depends on neither the protocol nor its game.
 */
public interface ProtocolGateway extends AutoCloseable {
    /** The game that its players play, whose code the server then has too. */
    GameType<?> game();

    /**
     * Listens with the key of {@code listener} and within its bounds, and returns the port.
     *
     * @param server gives the way into the server for a player at that address
     */
    int open(
            PortListener listener,
            InetSocketAddress local,
            Function<InetSocketAddress, Transport> server,
            Supplier<MemberLimits> limits)
            throws IOException;

    @Override
    void close();
}
