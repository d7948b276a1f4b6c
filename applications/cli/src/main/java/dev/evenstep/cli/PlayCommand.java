package dev.evenstep.cli;

import dev.evenstep.Options;
import dev.evenstep.Refusal;
import dev.evenstep.cli.terminal.Console;
import dev.evenstep.cli.terminal.MenuScreen;
import dev.evenstep.cli.terminal.RoomScreen;
import dev.evenstep.desktop.Desktop;
import dev.evenstep.net.Home;
import dev.evenstep.net.Network;
import dev.evenstep.net.RefusedException;
import dev.evenstep.net.ServerAddress;
import dev.evenstep.net.Settings;
import dev.evenstep.session.CreateKey;
import dev.evenstep.session.LanSearch;
import dev.evenstep.session.Menu;
import dev.evenstep.session.OptIns;
import dev.evenstep.session.RoomEntry;
import dev.evenstep.session.Wording;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.Executor;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "play", description = "Play in a window: solo, against bots, two on one keyboard, or online.")
final class PlayCommand implements Callable<Integer> {
    static final String KEY_ADVICE = "To give a key, run: evenstep play --server ADDRESS --key-file FILE";

    @Option(names = "--terminal", description = "Play in this terminal instead.")
    private boolean terminal;

    @Mixin
    private GameOptions games = new GameOptions();

    @Mixin
    private ListenOptions listen = new ListenOptions();

    @Option(
            names = "--server",
            paramLabel = "ADDRESS",
            description = "The server to offer. Default: the default server.")
    private @Nullable String server;

    @Mixin
    private KeyOptions key = new KeyOptions();

    @Mixin
    private WebOptions web = new WebOptions();

    @Override
    public Integer call() throws IOException {
        if (terminal) {
            playInTerminal(menu(web.applyTo(listen.network()), Runnable::run));
        } else {
            var desktop = new Desktop(Home.standard());
            desktop.open(menu(desktop.withBadLink(web.applyTo(listen.network())), desktop.saver()));
        }
        return 0;
    }

    private Menu menu(Network network, Executor saver) throws IOException {
        Optional<ServerAddress> offered = DefaultServerCommand.find(server);
        if (offered.isEmpty() && key.isGiven()) {
            throw new IllegalArgumentException(
                    "--key-file needs the server that the key is for. Give --server ADDRESS too.");
        }
        var menu = new Menu(
                games.all(),
                ScopedCredential.fromEnvironment("EVENSTEP_TICKET").asTicketOf(network),
                new OptIns(new Settings(Home.standard()), saver),
                LanSearch::ofLan);
        menu.server(offered, offered.isPresent() ? key.key(offered.get()).asCreateKey() : CreateKey.NONE);
        menu.keyAdvice(KEY_ADVICE);
        return menu;
    }

    private static void playInTerminal(Menu menu) throws IOException {
        var screen = new MenuScreen(menu);
        try (Console console =
                Console.open().orElseThrow(() -> new CommandFailure("The menu needs a terminal. Run this in one."))) {
            for (var roomEntry = screen.choose(console); roomEntry.isPresent(); roomEntry = screen.choose(console)) {
                menu.message(enterRoom(console, roomEntry.get(), menu.options()));
            }
        }
    }

    /** Returns what went wrong, if anything did. */
    private static String enterRoom(Console console, RoomEntry<?> roomEntry, Options options) {
        try {
            RoomScreen.Farewell farewell = RoomScreen.enterRoom(console, roomEntry, options);
            return Stream.concat(
                            farewell.net().refusal().map(Refusal::message).stream(),
                            farewell.eventBuffer().reports().stream().map(Wording::report))
                    .collect(Collectors.joining(" "));
        } catch (IOException | RefusedException e) {
            return Main.describe(e);
        }
    }
}
