package dev.evenstep.net.connect;

import dev.evenstep.net.Network;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Decides whether the hosts that one call dials are shown a ticket: the first by who it proves to be, and any that it sends the call on to. */
final class TicketScope {
    private final Network network;

    /** Null until the first host has been reached. */
    private @Nullable String ticket;

    /** {@code given} is for the server that the call names, and may be empty. It comes before the network's ticket. */
    TicketScope(String given, Network network) {
        this.network = network;
        ticket = given.isEmpty() ? null : given;
    }

    /** What to show the host of an open connection; empty unless it requires a ticket, and may have this one. */
    synchronized String ticketFor(ConnectAttempt dial) {
        if (ticket == null) {
            Optional<Network.Ticket> own = network.ticket().filter(given -> dial.hasReached(given.server()));
            ticket = own.map(Network.Ticket::text).orElse("");
        }
        return dial.wantsTicket() ? ticket : "";
    }
}
