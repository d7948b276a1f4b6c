package dev.evenstep.net;

import dev.evenstep.Game;
import dev.evenstep.Netplay;
import java.util.List;

/** A room that this process hosts: the hosting player's place in it, and the invites that lead others there. */
public final class Hosted<G extends Game> implements AutoCloseable {
    private final Netplay<G> netplay;
    private final List<Invite> invites;

    Hosted(Netplay<G> netplay, List<Invite> invites) {
        this.netplay = netplay;
        this.invites = invites;
    }

    /** The room's owner. Closing it closes the room. */
    public Netplay<G> netplay() {
        return netplay;
    }

    /** The first of {@link #invites}. */
    public Invite invite() {
        return invites.get(0);
    }

    /** One for each address that the room listens on, all with the pin: IPv4 first, and loopback last. */
    public List<Invite> invites() {
        return invites;
    }

    /** Closes the room. It waits, a few seconds at most, until the guests have been told and the port is free. */
    @Override
    public void close() {
        netplay.close();
    }
}
