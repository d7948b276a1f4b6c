package dev.evenstep.cli;

import dev.evenstep.GameType;
import dev.evenstep.cli.session.Entrance;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "host", description = "Open a room in this process, and take a seat in it or watch.")
final class HostCommand implements Callable<Integer> {
    @Parameters(paramLabel = "GAME", description = "blocks, bomber, counter, or one from --games.")
    private String game = "";

    @Mixin
    private GameOptions games = new GameOptions();

    @Mixin
    private RuleOptions ruleOptions = new RuleOptions();

    @Option(names = "--bots", paramLabel = "N", description = "Fill N of the seats with bots.")
    private int bots;

    @Mixin
    private ListenOptions listen = new ListenOptions();

    @Mixin
    private Seat seat = new Seat();

    @Override
    public Integer call() throws IOException {
        seat.check();
        if (bots > 0 && seat.spectatorDelay != null) {
            throw new IllegalArgumentException("A host's bots play live, so --bots cannot go with --spectator-delay.");
        }
        GameType<?> type = games.named(game);
        seat.play(Entrance.host(type, ruleOptions.rules(type), bots, seat.spectate, listen.network()));
        return 0;
    }
}
