package dev.evenstep.cli;

import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Refusal;
import dev.evenstep.net.Evenstep;
import dev.evenstep.net.Invite;
import dev.evenstep.net.Network;
import dev.evenstep.net.RefusedException;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "join", description = "Take a seat in someone's room.")
final class JoinCommand implements Callable<Integer> {
    @Parameters(paramLabel = "INVITE", description = "What the host's screen shows, or just HOST/CODE.")
    private String text = "";

    @Mixin
    private Seat seat = new Seat();

    @Override
    public Integer call() throws IOException {
        seat.check();
        Invite invite = Invite.parse(text);
        Network network = Network.defaults();
        try {
            String game = Evenstep.ask(invite, network).name();
            join(
                    Catalog.find(game)
                            .orElseThrow(() -> seat.output.refused(new Refusal(
                                    Refusal.Reason.GAME_MISMATCH,
                                    "Room " + invite.code() + " plays " + game
                                            + ", which this program does not have."))),
                    invite,
                    network);
        } catch (RefusedException e) {
            throw seat.output.refused(e.refusal());
        }
        return 0;
    }

    private <G extends Game> void join(GameType<G> type, Invite invite, Network network) throws IOException {
        seat.play(
                type,
                (controls, options) ->
                        new Seat.Entered<>(Evenstep.join(invite, type, controls, options, network), List.of()));
    }
}
