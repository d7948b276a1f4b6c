package dev.evenstep.net.netty;

/** The headers by which a server's answer to the WebSocket upgrade tells a client about that server. */
public final class UpgradeHeaders {
    /** It is there if the server requires a ticket. A client shows its ticket to no other. */
    public static final String TICKET = "Evenstep-Ticket";

    /** {@code HOST:PORT} or {@code :PORT}, if datagrams do not go to the address and port of the connection. */
    public static final String UDP = "Evenstep-Udp";

    private UpgradeHeaders() {}
}
