package dev.evenstep.cli;

import dev.evenstep.GameType;
import dev.evenstep.Limits;
import dev.evenstep.Rules;
import dev.evenstep.Setup;
import dev.evenstep.internal.NotWovenException;
import dev.evenstep.net.Network;
import dev.evenstep.net.RefusedException;
import dev.evenstep.net.ServerAddress;
import dev.evenstep.presentation.GameDescriptions;
import dev.evenstep.session.RoomEntry;
import dev.evenstep.state.GameCallGuard;
import dev.evenstep.state.GameException;
import dev.evenstep.state.StateHash;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "host", description = "Open a room, in this process or on a server, and take a seat in it or watch.")
final class HostCommand implements Callable<Integer> {
    @Parameters(paramLabel = "GAME", description = "blocks, bomber, football, counter, asteroids, or one from --games.")
    private String game = "";

    @Mixin
    private GameOptions games = new GameOptions();

    @Mixin
    private RuleOptions ruleOptions = new RuleOptions();

    @Option(
            names = "--bots",
            paramLabel = "N",
            description = "Fill N of the seats with bots. Without --players, there are enough seats for them.")
    private int bots;

    @Option(
            names = "--max-spectators",
            paramLabel = "N",
            description = "The most that may watch; 0 refuses them all. Default: 64.")
    private int maxSpectators = Limits.SPECTATORS;

    @Option(
            names = "--delay-spectators",
            paramLabel = "SECONDS",
            description = "Send spectators the match this late, up to 120.")
    private int spectatorsDelay;

    @Mixin
    private ListenOptions listen = new ListenOptions();

    @Option(
            names = "--upnp",
            description = "Ask the router to forward the port. Anyone on the internet can then reach it,"
                    + " and the public invite reveals your public address.")
    private boolean upnp;

    @Option(
            names = "--lan",
            description = "Announce the room. Everyone on the local network sees its invite, its game and your name,"
                    + " and can join.")
    private boolean lan;

    @Mixin
    private WebOptions web = new WebOptions();

    @Option(
            names = "--gui",
            negatable = true,
            description = "Show the room in a window. Default: with --web and --spectate, where there is a display.")
    private @Nullable Boolean gui;

    @Option(
            names = "--server",
            paramLabel = "ADDRESS",
            arity = "0..1",
            description = "Create the room on this server, or with no ADDRESS on the default one.")
    private @Nullable String server;

    @Option(
            names = "--fallback",
            paramLabel = "ADDRESS",
            arity = "0..1",
            description =
                    "If this process quits or is lost, the room goes on at this server, or with no ADDRESS at the default one. If that server needs a key, give --key-file.")
    private @Nullable String fallback;

    @Option(names = "--listed", description = "Show the room to all who browse the server.")
    private boolean listed;

    @Mixin
    private KeyOptions key = new KeyOptions();

    @Mixin
    private MemberRunner seat = new MemberRunner();

    @Override
    public Integer call() throws IOException {
        seat.check();
        if (server != null && listen.isGiven()) {
            throw new IllegalArgumentException(
                    "A room on a server opens no port here, so --bind and --port cannot go with --server.");
        } else if (server != null && (upnp || lan)) {
            throw new IllegalArgumentException(
                    "A room on a server opens no port here, so --upnp and --lan cannot go with --server.");
        } else if (server != null && web.isGiven()) {
            throw new IllegalArgumentException(
                    "A room on a server opens no port here, so --web cannot go with --server. Give it to 'serve'.");
        } else if (server != null && fallback != null) {
            throw new IllegalArgumentException(
                    "A room on a server outlasts this process as it is, so --fallback cannot go with --server.");
        } else if (server == null && (listed || (key.isGiven() && fallback == null))) {
            throw new IllegalArgumentException("--listed and --key-file need --server.");
        }
        try {
            GameType<?> type = games.named(game);
            requireWoven(type);
            if (web.isBundledPage()
                    && !GameDescriptions.GAMES.contains(type.info().name())) {
                throw new IllegalArgumentException("The bundled page plays " + String.join(", ", GameDescriptions.GAMES)
                        + ". For " + type.info().name() + ", give a page of your own with --web-root.");
            }
            if (gui != null ? gui : web.isGiven() && seat.isWatchingAtADisplay()) {
                seat.playInWindow(roomEntry(type), listen.network());
            } else {
                seat.play(roomEntry(type));
            }
        } catch (RefusedException e) {
            throw seat.output.refused(e.refusal());
        }
        return 0;
    }

    /** A game that lacks both its own {@code fields} and the weaver's would otherwise fail only once all of its players have come. */
    private static void requireWoven(GameType<?> type) {
        try {
            new StateHash().of(GameCallGuard.get(() -> type.create(Setup.of(type.rules(), 0))));
        } catch (GameException e) {
            // Any other fault may depend on the real setup, and a match that meets it writes a report.
            if (GameException.unwrap(e) instanceof NotWovenException unwoven) {
                throw new CommandFailure(String.valueOf(unwoven.getMessage()));
            }
        }
    }

    private RoomEntry<?> roomEntry(GameType<?> type) throws IOException, RefusedException {
        Rules rules = ruleOptions
                .rules(type, seat.spectate ? bots : bots + 1)
                .withSpectators(maxSpectators)
                .withSpectatorDelay(Duration.ofSeconds(spectatorsDelay));
        if (bots > 0 && seat.spectatorDelay != null && !rules.mode().hasViews()) {
            throw new IllegalArgumentException("A host's bots play live, so --bots cannot go with --spectator-delay.");
        } else if (server == null) {
            return RoomEntry.host(
                    type,
                    rules,
                    bots,
                    seat.spectate,
                    withFallback(web.applyTo(listen.network().withUpnp(upnp).withLan(lan))));
        }
        ServerAddress named = DefaultServerCommand.require(server);
        return RoomEntry.create(
                key.key(named).asCreateKey().createRequest(named, listed),
                type,
                rules,
                bots,
                seat.spectate,
                seat.networkFor(named));
    }

    private Network withFallback(Network network) throws IOException {
        if (fallback == null) {
            return network;
        }
        ServerAddress named = DefaultServerCommand.require(fallback);
        RoomEntry.CreateRequest keyed = key.key(named).asCreateKey().createRequest(named, false);
        return network.withFallback(keyed.server(), keyed.key());
    }
}
