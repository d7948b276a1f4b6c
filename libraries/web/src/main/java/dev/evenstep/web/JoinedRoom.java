package dev.evenstep.web;

import dev.evenstep.Game;
import dev.evenstep.Netplay;

/** A browser's place in a room. */
public final class JoinedRoom<G extends Game> {
    private final Netplay<G> netplay;
    private final BrowserDriver driver;

    JoinedRoom(Netplay<G> netplay, BrowserDriver driver) {
        this.netplay = netplay;
        this.driver = driver;
    }

    /** Update it in each frame of a {@link FrameLoop}. */
    public Netplay<G> netplay() {
        return netplay;
    }

    /** What leads others here. It gains its secret once the room has let in a member who typed the code. */
    public RoomLink link() {
        return driver.link();
    }

    /** Whether datagrams go over WebTransport just now, and not over the WebSocket. */
    public boolean usesWebTransport() {
        return driver.usesWebTransport();
    }
}
