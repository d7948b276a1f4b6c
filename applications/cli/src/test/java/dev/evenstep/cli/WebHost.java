package dev.evenstep.cli;

import dev.evenstep.Controls;
import dev.evenstep.Ending;
import dev.evenstep.Events;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Netplay;
import dev.evenstep.Options;
import dev.evenstep.Rules;
import dev.evenstep.net.Evenstep;
import dev.evenstep.net.Home;
import dev.evenstep.net.Hosted;
import dev.evenstep.net.Network;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import picocli.CommandLine;

/** A host in this JVM that serves the bundled page, sits in the first seat, and is always ready for another match. */
final class WebHost<G extends Game> implements AutoCloseable {
    final List<Ending> endings = new CopyOnWriteArrayList<>();

    private final Hosted<G> room;
    private final ScheduledExecutorService frames = Executors.newSingleThreadScheduledExecutor();

    WebHost(Path home, GameType<G> type, Rules rules, Controls<? super G> controls) throws IOException {
        Network network = Network.defaults()
                .withHome(Home.at(home))
                .withBind(InetAddress.getLoopbackAddress())
                .withPort(0);
        Events events = new Events() {
            @Override
            public void ended(Ending ending) {
                endings.add(ending);
            }
        };
        room = Evenstep.host(
                type,
                rules,
                controls,
                new Options().name("Host").events(events),
                CommandLine.populateCommand(new WebOptions(), "--web").applyTo(network));
        var unused = frames.scheduleAtFixedRate(this::update, 0, 8, TimeUnit.MILLISECONDS);
    }

    private void update() {
        room.netplay().update();
        if (room.netplay().phase() == Netplay.Phase.LOBBY) {
            room.netplay().rematch();
        }
    }

    String link() {
        return room.webLinks().get(0);
    }

    int port() {
        return room.invite().port();
    }

    /** Runs on the game's thread. */
    <T> T ask(Function<Netplay<G>, T> question) throws Exception {
        return frames.submit(() -> question.apply(room.netplay())).get();
    }

    @Override
    public void close() {
        frames.execute(room::close);
        frames.shutdown();
    }
}
