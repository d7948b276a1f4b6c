package dev.evenstep.net;

import dev.evenstep.Game;
import dev.evenstep.Netplay;
import dev.evenstep.Transport;
import dev.evenstep.net.host.HostedRoom;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** A room, in this process or on a server: a member's place in it, and the invites that lead others there. */
public final class Hosted<G extends Game> implements AutoCloseable {
    private final Netplay<G> netplay;
    private final Supplier<List<Invite>> invites;

    /** Empty for a room on a server. */
    private final Optional<HostedRoom> room;

    Hosted(Netplay<G> netplay, Supplier<List<Invite>> invites, Optional<HostedRoom> room) {
        this.netplay = netplay;
        this.invites = invites;
        this.room = room;
    }

    /** The way into a room in this process, for guests that a relay of your own carries; empty for a room on a server. */
    public Optional<Transport> transport() {
        return room.map(HostedRoom::transport);
    }

    /** Closing it is the same as {@link #close}. */
    public Netplay<G> netplay() {
        return netplay;
    }

    /** The first of {@link #invites}. */
    public Invite invite() {
        return invites().get(0);
    }

    /** A server's room has one, which changes if a cluster moves the room. A room in this process has one for each of its addresses: IPv4 first, and loopback last. */
    public List<Invite> invites() {
        return invites.get();
    }

    /** The links by which browsers join, in the order of {@link #invites}; empty without {@link Network#withWeb}. */
    public List<String> webLinks() {
        return room.map(HostedRoom::webLinks).orElse(List.of());
    }

    /**
     * What came of {@link Network#withUpnp}: empty unless that was asked for, and until the router has answered or been
     * given up on. It changes if a renewal fails or the public address does. It never blocks, so ask every frame.
     */
    public Optional<RouterMapping> mapping() {
        return room.flatMap(own -> own.advertiser().mapping());
    }

    /** Whether {@link Network#withUpnp} was asked for, and nothing has come of it yet. */
    public boolean isAskingRouter() {
        return room.filter(own -> own.advertiser().isAskingRouter()).isPresent();
    }

    /** Whether {@link Network#withLan} was asked for, and has not failed. */
    public boolean isAnnounced() {
        return room.filter(own -> own.advertiser().isAnnounced()).isPresent();
    }

    /** One line for the player, once {@link Network#withLan} has failed to announce the room. It never blocks. */
    public Optional<String> lanFailure() {
        return room.flatMap(own -> own.advertiser().lanFailure());
    }

    /** One line for the player, while the server of {@link Network#withFallback} does not have the room. It is tried again meanwhile. */
    public Optional<String> fallbackTrouble() {
        return room.flatMap(HostedRoom::fallbackTrouble);
    }

    /** Leaves the room. One in this process goes on at its {@linkplain Netplay#backup backup} or else closes, and frees its port, on the router too. It waits, a few seconds at most, until others are told. */
    @Override
    public void close() {
        netplay.close();
    }
}
