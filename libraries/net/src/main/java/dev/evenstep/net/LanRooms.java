package dev.evenstep.net;

import dev.evenstep.net.lan.MdnsBrowser;
import java.util.List;
import java.util.Optional;

/**
 * A search for the rooms that hosts announce with {@link Network#withLan}. It sends mDNS queries on this machine's
 * local IPv4 networks until it is closed. No method blocks, and any thread may call them. It needs the
 * optional library {@code org.jmdns:jmdns}.
 */
public final class LanRooms implements AutoCloseable {
    private final MdnsBrowser mdnsBrowser = new MdnsBrowser();

    /**
     * A room, as someone on the local network describes it. The text is safe to show, but nothing proves it true.
     *
     * @param invite leads to an address on that network
     * @param game the game's name
     * @param owner the host's name, which may be empty
     */
    public record Room(Invite invite, String game, String owner) {}

    private LanRooms() {}

    /** Starts to search in the background, and returns at once. */
    public static LanRooms search() {
        var rooms = new LanRooms();
        rooms.mdnsBrowser.start();
        return rooms;
    }

    /**
     * The rooms that are announced now, in the order in which they were found, {@link dev.evenstep.Listing#MOST} at
     * most. One whose host has gone without a word stays for ten seconds.
     */
    public List<Room> rooms() {
        return mdnsBrowser.rooms();
    }

    /** One line for the player, for as long as no network can be searched. */
    public Optional<String> failure() {
        return mdnsBrowser.failure();
    }

    /** Ends the search, without waiting. */
    @Override
    public void close() {
        mdnsBrowser.close();
    }
}
