package samples;

import dev.evenstep.Desync;
import dev.evenstep.Events;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Mode;
import dev.evenstep.Netplay;
import dev.evenstep.Options;
import dev.evenstep.Rules;
import dev.evenstep.net.Evenstep;
import dev.evenstep.net.Home;
import dev.evenstep.net.Hosted;
import dev.evenstep.net.Invite;
import dev.evenstep.net.Network;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.LinkedHashMap;

/** Plays one match of each of several games at once, by their bots, and prints how each stands. */
public final class Players {
    private static final int TICKS = 600;

    private Players() {}

    /** Takes a home, and then for each game its class, or its class, an equals sign and an invite. */
    public static void main(String[] arguments) throws Exception {
        Network network = Network.defaults()
                .withHome(Home.at(Path.of(arguments[0])))
                .withBind(InetAddress.getLoopbackAddress())
                .withPort(0);
        var members = new LinkedHashMap<String, Netplay<?>>();
        for (String game : Arrays.asList(arguments).subList(1, arguments.length)) {
            String[] words = game.split("=", 2);
            var type = (GameType<?>) Class.forName(words[0]).getField("TYPE").get(null);
            members.put(words[0], words.length == 1 ? host(words[0], type, network) : join(words[1], type, network));
        }
        boolean toldOfTheMiddle = false;
        while (!members.values().stream()
                .allMatch(net -> net.ending().isPresent() || net.refusal().isPresent())) {
            members.values().forEach(Netplay::update);
            // In a match of under five seconds, a joiner would replay the log and load no snapshot.
            if (!toldOfTheMiddle && members.values().stream().allMatch(net -> net.tick() > 380)) {
                toldOfTheMiddle = true;
                System.out.println("middle");
            }
            Thread.sleep(4);
        }
        members.forEach((name, net) -> System.out.println(
                "ended " + name + " " + net.ending().map(ending -> ending.reason() + " " + ending.hash())));
        members.values().forEach(Netplay::close);
    }

    private static Options options() {
        return new Options().events(new Events() {
            @Override
            public void started(int tick) {
                System.out.println("started " + tick);
            }

            @Override
            public void desync(Desync desync) {
                System.out.println("desync " + desync);
            }
        });
    }

    private static <G extends Game> Netplay<G> host(String name, GameType<G> type, Network network) throws IOException {
        Rules rules = type.rules().withMode(Mode.ROLLBACK).withTickLimit(TICKS).withCountdown(Duration.ZERO);
        Hosted<G> room = Evenstep.host(type, rules, type.bot(), options(), network);
        System.out.println(name + "=" + room.invite());
        return room.netplay();
    }

    private static <G extends Game> Netplay<G> join(String invite, GameType<G> type, Network network) {
        return Evenstep.join(Invite.parse(invite), type, type.bot(), options(), network);
    }
}
