package dev.evenstep.net;

import dev.evenstep.Controls;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Netplay;
import dev.evenstep.Options;
import dev.evenstep.Rules;
import java.io.IOException;
import java.net.InetAddress;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.Stream;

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
        List<String> words = Stream.of(arguments)
                .map(String::strip)
                .filter(word -> !word.isEmpty())
                .toList();
        if (words.isEmpty()) {
            return Evenstep.local(type, rules, againstBots(), options, network.home());
        }
        List<String> rest = words.subList(1, words.size());
        try {
            return switch (words.get(0).toLowerCase(Locale.ROOT) + "/" + rest.size()) {
                case "host/0", "host/1", "host/2" ->
                    announced(Evenstep.host(type, rules, controls, options, listeningAt(rest)));
                case "create/1" ->
                    announced(
                            Evenstep.create(ServerAddress.parse(rest.get(0)), type, rules, controls, options, network));
                case "join/1" -> Evenstep.join(Invite.parse(rest.get(0)), type, controls, options, network);
                default -> throw new IllegalArgumentException(USAGE);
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

    private Network listeningAt(List<String> portAndAddress) throws IOException {
        if (portAndAddress.isEmpty()) {
            return network;
        } else if (!portAndAddress.get(0).matches("[0-9]{1,5}")) {
            throw new IllegalArgumentException(USAGE);
        }
        Network onPort = network.withPort(Integer.parseInt(portAndAddress.get(0)));
        return portAndAddress.size() == 1 ? onPort : onPort.withBind(InetAddress.getByName(portAndAddress.get(1)));
    }

    private Netplay<G> announced(Hosted<G> room) {
        announce.accept(room.invite());
        return room.netplay();
    }
}
