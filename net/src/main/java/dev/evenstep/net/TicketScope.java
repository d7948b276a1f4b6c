package dev.evenstep.net;

import org.jspecify.annotations.Nullable;

/** Decides whether the hosts that one call dials are shown a ticket: the first by who it proves to be, and any that it sends the call on to. */
final class TicketScope {
    private final Network.@Nullable Ticket scoped;
    private String ticket;
    private boolean decided;

    /** {@code given} is for the server that the call names, and may be empty. It comes before the network's ticket. */
    TicketScope(String given, Network network) {
        ticket = given;
        scoped = network.ticket;
        decided = !given.isEmpty();
    }

    /** What to show the host of an open connection; empty unless it requires a ticket, and may have this one. */
    synchronized String ticketFor(ConnectAttempt dial) {
        if (!decided && scoped != null && dial.hasReached(scoped.server())) {
            ticket = scoped.text();
        }
        decided = true;
        return dial.wantsTicket() ? ticket : "";
    }
}
