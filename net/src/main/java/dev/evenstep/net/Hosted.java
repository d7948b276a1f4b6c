package dev.evenstep.net;

import dev.evenstep.Game;
import dev.evenstep.Netplay;
import java.util.List;

/** A room, in this process or on a server: a member's place in it, and the invites that lead others there. */
public final class Hosted<G extends Game> implements AutoCloseable {
    private final Netplay<G> netplay;
    private final List<Invite> invites;

    Hosted(Netplay<G> netplay, List<Invite> invites) {
        this.netplay = netplay;
        this.invites = invites;
    }

    /** Closing it is the same as {@link #close}. */
    public Netplay<G> netplay() {
        return netplay;
    }

    /** The first of {@link #invites}. */
    public Invite invite() {
        return invites.get(0);
    }

    /** A server's room has one. A room in this process has one for each of its addresses: IPv4 first, and loopback last. */
    public List<Invite> invites() {
        return invites;
    }

    /** Leaves the room. One in this process closes, and frees its port. It waits, a few seconds at most, until others are told. */
    @Override
    public void close() {
        netplay.close();
    }
}
