package dev.evenstep.cli;

import dev.evenstep.Listing;
import dev.evenstep.net.Evenstep;
import dev.evenstep.net.Network;
import dev.evenstep.net.RefusedException;
import dev.evenstep.net.ServerAddress;
import dev.evenstep.session.RoomList;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "browse", description = "Show a server's listed rooms.")
final class BrowseCommand implements Callable<Integer> {
    @Parameters(paramLabel = "ADDRESS", arity = "0..1", description = "Default: the default server.")
    private @Nullable String address;

    @Option(names = "--game", paramLabel = "GAME", description = "Only the rooms that this program's GAME can join.")
    private @Nullable String game;

    @Mixin
    private GameOptions games = new GameOptions();

    @Mixin
    private Output output = new Output();

    @Override
    public Integer call() throws IOException {
        ServerAddress server = DefaultServerCommand.require(address);
        List<Listing> rooms;
        try {
            rooms = game == null
                    ? Evenstep.browse(server, Network.defaults())
                    : Evenstep.browse(server, games.named(game), Network.defaults());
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
        return 0;
    }
}
