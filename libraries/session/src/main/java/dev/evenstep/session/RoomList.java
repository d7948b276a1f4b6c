package dev.evenstep.session;

import dev.evenstep.GameInfo;
import dev.evenstep.Limits;
import dev.evenstep.Listing;
import dev.evenstep.Text;
import dev.evenstep.net.Invite;
import dev.evenstep.net.LanRooms;
import dev.evenstep.net.ServerAddress;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;

/** Rooms to choose from, a server's or the local network's, and the one that is picked. */
public final class RoomList {
    private static final Column CODE = new Column(Phrase.CODE, 5);
    private static final Column GAME = new Column(Phrase.GAME, 10);
    private static final Column OWNER = new Column(Phrase.OWNER, Limits.NAME_CHARACTERS);
    private static final List<Column> LISTED = List.of(
            CODE, GAME, new Column(Phrase.RULE, 10), new Column(Phrase.SEATS, 5), new Column(Phrase.STATE, 7), OWNER);
    private static final List<Column> NEARBY = List.of(CODE, GAME, OWNER, new Column(Phrase.ADDRESS, 28));

    public static final String HEADING = line(LISTED, titles(LISTED));

    /** A heading, and how wide what goes under it usually is. */
    public record Column(Phrase title, int characters) {}

    /** The way into a room, and a clean text for each column. */
    public record Room(Invite invite, List<String> cells) {
        /** Anyone on the network can announce any name, so the address is shown too. */
        static Room nearby(LanRooms.Room room) {
            Invite invite = room.invite();
            return new Room(invite, List.of(invite.code().toString(), room.game(), room.owner(), invite.host()));
        }
    }

    private final List<Column> columns;
    private List<Room> rooms = List.of();
    private int picked;

    private RoomList(List<Column> columns) {
        this.columns = columns;
    }

    static RoomList listed(ServerAddress server, List<Listing> rooms) {
        var list = new RoomList(LISTED);
        list.show(rooms.stream()
                .map(room -> new Room(server.invite(room.code()), cells(room)))
                .toList());
        return list;
    }

    static RoomList nearby() {
        return new RoomList(NEARBY);
    }

    /** One line to go under the {@link #HEADING}. */
    public static String row(Listing room) {
        return line(LISTED, cells(room));
    }

    private static List<String> cells(Listing room) {
        return List.of(
                room.code().toString(),
                Text.clean(room.game(), GameInfo.MAX_NAME),
                Text.clean(room.variant(), GameInfo.MAX_NAME),
                room.players() + "/" + room.seats(),
                room.playing() ? Phrase.IS_PLAYING.text() : Phrase.IN_LOBBY.text(),
                Text.clean(room.owner(), Limits.NAME_CHARACTERS));
    }

    public List<Column> columns() {
        return columns;
    }

    public List<String> titles() {
        return titles(columns);
    }

    private static List<String> titles(List<Column> columns) {
        return columns.stream().map(column -> column.title().text()).toList();
    }

    /** The titles or a room's cells, each padded to its column. */
    public String line(List<String> cells) {
        return line(columns, cells);
    }

    private static String line(List<Column> columns, List<String> cells) {
        String format = columns.stream()
                .limit(columns.size() - 1)
                .map(column -> "%-" + column.characters() + "s  ")
                .collect(Collectors.joining("", "", "%s"));
        return String.format(Locale.ROOT, format, cells.toArray());
    }

    /** Empty only while a search of the local network has found none. */
    public List<Room> rooms() {
        return rooms;
    }

    /** The pick stays with its room, for as long as that is there. */
    void show(List<Room> next) {
        picked = Math.max(
                0,
                invite().map(next.stream().map(Room::invite).toList()::indexOf).orElse(0));
        rooms = next;
    }

    public int picked() {
        return picked;
    }

    public void move(int steps) {
        picked = Math.floorMod(picked + steps, Math.max(1, rooms.size()));
    }

    Optional<Invite> invite() {
        return rooms.stream().skip(picked).findFirst().map(Room::invite);
    }
}
