package dev.evenstep.cli;

import dev.evenstep.cli.session.Entrance;
import dev.evenstep.net.Invite;
import dev.evenstep.net.Network;
import dev.evenstep.net.RefusedException;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "join", description = "Take a seat in someone's room, or watch. Run again, it reclaims its seat.")
final class JoinCommand implements Callable<Integer> {
    @Parameters(paramLabel = "INVITE", description = "What the host's screen shows, or just HOST/CODE.")
    private String text = "";

    @Mixin
    private GameOptions games = new GameOptions();

    @Mixin
    private Seat seat = new Seat();

    @Override
    public Integer call() throws IOException {
        seat.check();
        try {
            seat.play(Entrance.join(games.all(), Invite.parse(text), Network.defaults()));
        } catch (RefusedException e) {
            throw seat.output.refused(e.refusal());
        }
        return 0;
    }
}
