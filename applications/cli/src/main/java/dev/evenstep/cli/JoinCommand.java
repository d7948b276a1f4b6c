package dev.evenstep.cli;

import dev.evenstep.RoomCode;
import dev.evenstep.net.Invite;
import dev.evenstep.net.RefusedException;
import dev.evenstep.net.ServerAddress;
import dev.evenstep.session.RoomEntry;
import java.io.IOException;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "join",
        description = "Take a seat in someone's room, or watch. Run again after a crash, it reclaims its seat.")
final class JoinCommand implements Callable<Integer> {
    @Parameters(
            paramLabel = "INVITE",
            arity = "0..1",
            description = "What the host's screen shows, or HOST/CODE, or the CODE of a room on the default server.")
    private @Nullable String text;

    @Option(
            names = "--quick",
            paramLabel = "GAME",
            description = "Join the fullest listed room of GAME that has a seat.")
    private @Nullable String quick;

    @Option(
            names = "--server",
            paramLabel = "ADDRESS",
            description = "For a CODE or --quick. Default: the default server.")
    private @Nullable String server;

    @Mixin
    private GameOptions games = new GameOptions();

    @Mixin
    private MemberRunner seat = new MemberRunner();

    @Override
    public Integer call() throws IOException {
        seat.check();
        try {
            seat.play(roomEntry());
        } catch (RefusedException e) {
            throw seat.output.refused(e.refusal());
        }
        return 0;
    }

    private RoomEntry<?> roomEntry() throws IOException, RefusedException {
        if (text != null && quick == null) {
            Invite invite = invite(text);
            return RoomEntry.join(games.all(), invite, seat.networkFor(invite.server()));
        } else if (text == null && quick != null) {
            ServerAddress named = DefaultServerCommand.require(server);
            return RoomEntry.quick(named, games.named(quick), seat.networkFor(named));
        }
        throw new IllegalArgumentException("Give either an INVITE or --quick GAME. See 'evenstep join --help'.");
    }

    private Invite invite(String text) throws IOException {
        RoomCode code = Invite.bareCode(text).orElse(null);
        if (code == null) {
            return Invite.parse(text);
        }
        return DefaultServerCommand.find(server)
                .orElseThrow(() -> new IllegalArgumentException("A room code needs the host's address too, as in HOST/"
                        + code + ", or a default server: see 'evenstep default-server --help'."))
                .invite(code);
    }
}
