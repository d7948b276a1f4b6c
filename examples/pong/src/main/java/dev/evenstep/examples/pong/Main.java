package dev.evenstep.examples.pong;

import dev.evenstep.Controls;
import dev.evenstep.Netplay;
import dev.evenstep.Options;
import dev.evenstep.net.Evenstep;
import dev.evenstep.net.Hosted;
import dev.evenstep.net.Invite;
import dev.evenstep.net.Network;
import dev.evenstep.net.RefusedException;
import dev.evenstep.net.ServerAddress;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** Starts the game in the way that the command line asks for. */
public final class Main {
    private static final String USAGE =
            "Usage: pong offline | local | host [PORT [ADDRESS]] | web FOLDER [PORT ADDRESS] | create SERVER | join INVITE";

    private static final Controls<Pong> KEYBOARD = (game, input) -> input.putByte(Keys.letters() + Keys.arrows());

    private Main() {}

    public static void main(String[] args) {
        String command = args.length == 0 ? "" : args[0].strip().toLowerCase(Locale.ROOT);
        try {
            switch (command + "/" + (args.length - 1)) {
                case "offline/0" -> CourtScreen.open(OfflineScreen::new);
                case "local/0" -> local();
                case "host/0" -> host(Network.defaults());
                case "host/1" -> host(onPort(args[1]));
                case "host/2" -> host(onPort(args[1], args[2]));
                case "web/1" -> host(Network.defaults().withWeb(Path.of(args[1])));
                case "web/3" -> host(onPort(args[2], args[3]).withWeb(Path.of(args[1])));
                case "create/1" -> create(args[1]);
                case "join/1" -> join(args[1]);
                default -> throw new IllegalArgumentException(USAGE);
            }
        } catch (IOException | RefusedException | IllegalArgumentException e) {
            System.err.println(e.getMessage());
            System.exit(1);
        }
    }

    private static void local() {
        Controls<Pong> left = (game, input) -> input.putByte(Keys.letters());
        Controls<Pong> right = (game, input) -> input.putByte(Keys.arrows());
        play(Evenstep.local(Pong.TYPE, Pong.TYPE.rules(), Controls.perSeat(List.of(left, right)), options()));
    }

    private static void play(Netplay<Pong> net) {
        try (net) {
            CourtScreen.open(() -> new MatchScreen(net));
        }
    }

    private static void host(Network network) throws IOException {
        share(Evenstep.host(Pong.TYPE, Pong.TYPE.rules(), KEYBOARD, options(), network));
    }

    private static void share(Hosted<Pong> room) {
        System.out.println("invite " + room.invite());
        room.webLinks().stream().limit(1).forEach(link -> System.out.println("link " + link));
        play(room.netplay());
    }

    private static void join(String invite) {
        play(Evenstep.join(Invite.parse(invite), Pong.TYPE, KEYBOARD, options(), Network.defaults()));
    }

    private static void create(String address) throws RefusedException {
        ServerAddress server = ServerAddress.parse(address);
        share(Evenstep.create(server, Pong.TYPE, Pong.TYPE.rules(), KEYBOARD, options(), Network.defaults()));
    }

    private static Options options() {
        return new Options().events(new Effects());
    }

    private static Network onPort(String port, String address) throws IOException {
        return onPort(port).withBind(InetAddress.getByName(address.strip()));
    }

    private static Network onPort(String port) {
        if (!port.strip().matches("[0-9]{1,5}")) {
            throw new IllegalArgumentException(USAGE);
        }
        return Network.defaults().withPort(Integer.parseInt(port.strip()));
    }
}
