package dev.evenstep.cli;

import dev.evenstep.Listing;
import dev.evenstep.net.Evenstep;
import dev.evenstep.net.LanRooms;
import dev.evenstep.net.Network;
import dev.evenstep.net.RefusedException;
import dev.evenstep.net.ServerAddress;
import dev.evenstep.session.RoomList;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "browse", description = "Show a server's listed rooms, or those on the local network.")
final class BrowseCommand implements Callable<Integer> {
    private static final Duration LISTENING = Duration.ofSeconds(3);
    private static final String LAN_COLUMNS = "%-10s  %-16s  %s";

    @Parameters(paramLabel = "ADDRESS", arity = "0..1", description = "Default: the default server.")
    private @Nullable String address;

    @Option(names = "--game", paramLabel = "GAME", description = "Only the rooms that this program's GAME can join.")
    private @Nullable String game;

    @Option(
            names = "--lan",
            description = "Listen a few seconds for rooms hosted with --lan. The local network sees that you ask.")
    private boolean lan;

    @Mixin
    private GameOptions games = new GameOptions();

    @Mixin
    private TicketOptions ticket = new TicketOptions();

    @Mixin
    private Output output = new Output();

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (lan && address != null) {
            throw new IllegalArgumentException("Give either an ADDRESS or --lan.");
        } else if (lan) {
            browseLan();
        } else {
            browseServer();
        }
        return 0;
    }

    private void browseLan() throws IOException, InterruptedException {
        String wanted = game == null ? null : games.named(game).info().name();
        List<LanRooms.Room> rooms;
        try (LanRooms search = LanRooms.search()) {
            Thread.sleep(LISTENING.toMillis());
            // A room that has just opened takes some seconds to claim its name.
            if (search.rooms().isEmpty() && search.failure().isEmpty()) {
                Thread.sleep(LISTENING.toMillis());
            }
            search.failure().ifPresent(line -> {
                throw new CommandFailure(line);
            });
            rooms = search.rooms().stream()
                    .filter(room -> wanted == null || room.game().equals(wanted))
                    .toList();
        }
        output.say(
                rooms.isEmpty() ? "No room is announced on the local network." : LAN_COLUMNS,
                "Game",
                "Owner",
                "Invite");
        for (LanRooms.Room room : rooms) {
            output.print(
                    Output.event("room")
                            .put("code", room.invite().code().text())
                            .put("invite", room.invite().toString())
                            .put("game", room.game())
                            .put("owner", room.owner()),
                    LAN_COLUMNS.formatted(room.game(), room.owner(), room.invite()));
        }
    }

    private void browseServer() throws IOException {
        ServerAddress server = DefaultServerCommand.require(address);
        Network network = ticket.ticket(server).asTicketOf(Network.defaults());
        List<Listing> rooms;
        try {
            rooms = game == null
                    ? Evenstep.browse(server, network)
                    : Evenstep.browse(server, games.named(game), network);
        } catch (RefusedException e) {
            throw output.refused(e.refusal());
        }
        output.say("%s", rooms.isEmpty() ? "No room is listed." : RoomList.HEADING);
        for (Listing room : rooms) {
            output.print(
                    Output.event("room")
                            .put("code", room.code().text())
                            .put("invite", server.invite(room.code()).toString())
                            .put("game", room.game())
                            .put("rule", room.variant())
                            .put("owner", room.owner())
                            .put("players", room.players())
                            .put("seats", room.seats())
                            .put("spectators", room.spectators())
                            .put("playing", room.playing()),
                    RoomList.row(room));
        }
    }
}
