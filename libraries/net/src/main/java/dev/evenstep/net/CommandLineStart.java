package dev.evenstep.net;

import dev.evenstep.Controls;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Netplay;
import dev.evenstep.Options;
import dev.evenstep.Rules;
import java.io.IOException;
import java.util.function.Consumer;

/** Starts a game in the way that its program's arguments ask for. {@code announce} is given the invite of a room that it opens. */
record CommandLineStart<G extends Game>(
        GameType<G> type,
        Rules rules,
        Controls<? super G> controls,
        Options options,
        Network network,
        Consumer<Invite> announce) {
    private static final String USAGE =
            "The arguments are host [PORT [ADDRESS]], create SERVER or join INVITE, or none to play alone.";

    Netplay<G> start(String... arguments) {
        StartArguments asked = StartArguments.parse(USAGE, arguments);
        try {
            return switch (asked.action()) {
                case NONE -> Evenstep.local(type, rules, againstBots(), options, network.home());
                case HOST -> announced(Evenstep.host(type, rules, controls, options, asked.applyTo(network)));
                case CREATE ->
                    announced(Evenstep.create(
                            ServerAddress.parse(asked.target()), type, rules, controls, options, network));
                case JOIN -> Evenstep.join(Invite.parse(asked.target()), type, controls, options, network);
            };
        } catch (IOException | RefusedException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }

    private Controls<G> againstBots() {
        Controls<G> others = type.hasBot() ? type.bot() : (game, input) -> {};
        return (game, input) -> {
            if (input.localSeat() == 0) {
                controls.read(game, input);
            } else {
                others.read(game, input);
            }
        };
    }

    private Netplay<G> announced(Hosted<G> room) {
        announce.accept(room.invite());
        return room.netplay();
    }
}
