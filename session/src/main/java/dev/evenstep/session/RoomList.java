package dev.evenstep.session;

import dev.evenstep.GameInfo;
import dev.evenstep.Limits;
import dev.evenstep.Listing;
import dev.evenstep.Text;
import dev.evenstep.net.Invite;
import dev.evenstep.net.ServerAddress;
import java.util.List;
import java.util.Locale;

/** A server's listed rooms as they were last fetched, and the one that is picked. */
public final class RoomList {
    private static final String COLUMNS = "%-5s  %-10s  %-10s  %-5s  %-7s  %s";

    public static final List<String> TITLES = List.of("Code", "Game", "Rule", "Seats", "State", "Owner");
    public static final String HEADING = String.format(Locale.ROOT, COLUMNS, TITLES.toArray());

    private final ServerAddress server;
    private final List<Listing> rooms;
    private int picked;

    RoomList(ServerAddress server, List<Listing> rooms) {
        this.server = server;
        this.rooms = rooms;
    }

    /** One line to go under the {@link #HEADING}. */
    public static String row(Listing room) {
        return String.format(Locale.ROOT, COLUMNS, cells(room).toArray());
    }

    /** One for each of the {@link #TITLES}. */
    public static List<String> cells(Listing room) {
        return List.of(
                room.code().toString(),
                Text.clean(room.game(), GameInfo.MAX_NAME),
                Text.clean(room.variant(), GameInfo.MAX_NAME),
                room.players() + "/" + room.seats(),
                room.playing() ? "playing" : "lobby",
                Text.clean(room.owner(), Limits.NAME_CHARACTERS));
    }

    /** Never empty. */
    public List<Listing> rooms() {
        return rooms;
    }

    public int picked() {
        return picked;
    }

    public void move(int steps) {
        picked = Math.floorMod(picked + steps, rooms.size());
    }

    Invite invite() {
        return server.invite(rooms.get(picked).code());
    }
}
