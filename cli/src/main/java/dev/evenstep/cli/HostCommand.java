package dev.evenstep.cli;

import dev.evenstep.Controls;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Limits;
import dev.evenstep.Rules;
import dev.evenstep.net.Evenstep;
import dev.evenstep.net.Hosted;
import dev.evenstep.net.Invite;
import dev.evenstep.net.Network;
import java.io.IOException;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "host", description = "Open a room in this process, and take a seat in it.")
final class HostCommand implements Callable<Integer> {
    @Parameters(paramLabel = "GAME", description = "blocks or counter.")
    private String game = "";

    @Mixin
    private RuleOptions ruleOptions = new RuleOptions();

    @Option(names = "--bots", paramLabel = "N", description = "Fill N of the seats with bots.")
    private int bots;

    @Option(names = "--bind", paramLabel = "ADDRESS", description = "Listen on this address only.")
    private @Nullable InetAddress bind;

    @Option(names = "--port", paramLabel = "N", description = "For TCP and UDP. Default: 7420; 0 picks a free one.")
    private @Nullable Integer port;

    @Mixin
    private Seat seat = new Seat();

    @Override
    public Integer call() throws IOException {
        seat.check();
        host(Catalog.named(game));
        return 0;
    }

    private <G extends Game> void host(GameType<G> type) throws IOException {
        Rules rules = ruleOptions.rules(type);
        Limits.check("With " + rules.seats() + " players, the number of bots", bots, 0, rules.seats() - 1);
        Network network = network();
        seat.play(type, (controls, options) -> {
            var all = new ArrayList<>(List.of(controls));
            var names = new ArrayList<>(List.of(""));
            for (int bot = 1; bot <= bots; bot++) {
                all.add(type.bot());
                names.add("Bot " + bot);
            }
            Hosted<G> room = Evenstep.host(type, rules, Controls.perSeat(all), options.seats(names), network);
            return new Seat.Entered<>(
                    room.netplay(),
                    room.invites().stream().map(Invite::toString).toList());
        });
    }

    private Network network() {
        Network network = bind == null ? Network.defaults() : Network.defaults().withBind(bind);
        return port == null ? network : network.withPort(port);
    }
}
