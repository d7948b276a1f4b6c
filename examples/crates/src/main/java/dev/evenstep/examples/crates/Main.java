package dev.evenstep.examples.crates;

import com.badlogic.gdx.Game;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3Application;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3ApplicationConfiguration;
import dev.evenstep.Controls;
import dev.evenstep.Netplay;
import dev.evenstep.Options;
import dev.evenstep.Rules;
import dev.evenstep.net.Evenstep;
import dev.evenstep.net.Hosted;
import dev.evenstep.net.Invite;
import dev.evenstep.net.Network;
import java.io.IOException;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Starts the game in the way that the command line asks for. */
public final class Main {
    private static final String USAGE = "Usage: crates [host [PORT ADDRESS] | join INVITE] [bot]";

    private static final int MATCH_SECONDS = 120;
    private static final int BOT_SECONDS = 10;

    private Main() {}

    public static void main(String[] arguments) throws InterruptedException {
        var words = new ArrayList<>(List.of(arguments));
        boolean byBot = words.removeIf("bot"::equalsIgnoreCase);
        Rules rules = Crates.TYPE.rules().withTickLimit(60 * (byBot ? BOT_SECONDS : MATCH_SECONDS));
        try (Netplay<Crates> net = open(words, rules, byBot ? Crates.TYPE.bot() : CratesScreen::readKeys)) {
            if (byBot) {
                playOneMatch(net);
            } else {
                showWindow(net);
            }
        } catch (IOException | IllegalArgumentException e) {
            System.err.println(e.getMessage());
            System.exit(1);
        }
    }

    private static Netplay<Crates> open(List<String> words, Rules rules, Controls<Crates> controls) throws IOException {
        return switch ((words.isEmpty() ? "" : words.get(0).toLowerCase(Locale.ROOT)) + "/" + words.size()) {
            case "/0" ->
                Evenstep.local(
                        Crates.TYPE, rules, Controls.perSeat(List.of(controls, Crates.TYPE.bot())), new Options());
            case "host/1" -> host(rules, controls, Network.defaults());
            case "host/3" ->
                host(
                        rules,
                        controls,
                        Network.defaults()
                                .withPort(Integer.parseInt(words.get(1)))
                                .withBind(InetAddress.getByName(words.get(2))));
            case "join/2" ->
                Evenstep.join(Invite.parse(words.get(1)), Crates.TYPE, controls, new Options(), Network.defaults());
            default -> throw new IllegalArgumentException(USAGE);
        };
    }

    private static Netplay<Crates> host(Rules rules, Controls<Crates> controls, Network network) throws IOException {
        Hosted<Crates> room = Evenstep.host(Crates.TYPE, rules, controls, new Options(), network);
        System.out.println("invite " + room.invite());
        return room.netplay();
    }

    private static void playOneMatch(Netplay<Crates> net) throws InterruptedException {
        while (net.ending().isEmpty() && net.refusal().isEmpty()) {
            net.update();
            Thread.sleep(5);
        }
        System.out.println(net.ending()
                .map(ending ->
                        "tick " + ending.tick() + " hash " + ending.hash().orElse(0))
                .orElseGet(() -> net.refusal().orElseThrow().message()));
    }

    private static void showWindow(Netplay<Crates> net) {
        var window = new Lwjgl3ApplicationConfiguration();
        window.setTitle("Crates");
        window.setWindowedMode(CratesScreen.WIDTH, CratesScreen.HEIGHT);
        window.disableAudio(true);
        new Lwjgl3Application(
                new Game() {
                    @Override
                    public void create() {
                        setScreen(new CratesScreen(net));
                    }
                },
                window);
    }
}
