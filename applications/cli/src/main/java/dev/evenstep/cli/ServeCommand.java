package dev.evenstep.cli;

import dev.evenstep.GameType;
import dev.evenstep.logging.Logs;
import dev.evenstep.net.Home;
import dev.evenstep.server.Server;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jline.utils.Signals;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Runs a dedicated server until a signal or an admin command stops it. */
@Command(name = "serve", description = "Run a dedicated server.")
final class ServeCommand implements Callable<Integer> {
    @Option(names = "--bind", paramLabel = "ADDRESS", description = "Listen on this address only.")
    private Optional<InetAddress> bind = Optional.empty();

    @Option(names = "--port", paramLabel = "N", description = "For TCP and UDP. Default: 7420; 0 picks a free one.")
    private Optional<Integer> port = Optional.empty();

    @Option(names = "--config", paramLabel = "FILE", description = "Settings in TOML. SIGHUP reads them again.")
    private Optional<Path> config = Optional.empty();

    @Option(
            names = "--games",
            paramLabel = "JAR",
            description = "Follow this jar's games, to run authoritative rooms, give snapshots and settle desyncs.")
    private List<Path> jars = new ArrayList<>();

    @Option(names = "--bundled-games", description = "Follow the bundled games too.")
    private boolean bundled;

    @Option(
            names = "--nats",
            paramLabel = "URL",
            description = "Be a node of the cluster on this NATS server, which has JetStream.")
    private Optional<String> nats = Optional.empty();

    @Option(
            names = "--advertise",
            paramLabel = "HOST[:PORT][/PATH]",
            description =
                    "Where players reach this server, as behind a NAT or a proxy. Default: the address of --bind.")
    private Optional<String> advertise = Optional.empty();

    @Mixin
    private WebOptions web = new WebOptions();

    @Mixin
    private Output output = new Output();

    @Override
    public Integer call() throws IOException {
        List<GameType<?>> games = new ArrayList<>(bundled ? GameCatalog.all() : List.of());
        games.addAll(GameCatalog.load(jars));
        Home home = Home.standard();
        try (Logs logs = Logs.start(home, "server");
                Server server = Server.start(
                        new Server.Launch(
                                home,
                                config,
                                bind,
                                port,
                                games,
                                GameCatalog.resultHooks(jars),
                                nats,
                                advertise,
                                web.folder()),
                        logs)) {
            Signals.register("TERM", server::terminate);
            Signals.register("INT", server::terminate);
            Signals.register("USR1", server::logStatus);
            Signals.register("HUP", () -> reload(server));
            output.print(
                    Output.event("listening").put("address", server.address()), "Listening at " + server.address());
            server.webLink()
                    .ifPresent(link -> output.print(Output.event("web").put("url", link), "In a browser: " + link));
            server.htttpAddress()
                    .ifPresent(gateway ->
                            output.print(Output.event("htttp").put("address", gateway), "HTTTP at " + gateway));
            server.clusterTrouble().ifPresent(why -> output.note(why + " No room can be created until it answers."));
            server.certificateTrouble()
                    .ifPresent(why -> output.note(why + " Players are refused until there is a certificate."));
            server.await();
        }
        return 0;
    }

    private static void reload(Server server) {
        try {
            server.reload();
        } catch (IOException e) {
            // The server has logged it, and a signal has nobody else to tell.
        }
    }
}
