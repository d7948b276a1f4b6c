package dev.evenstep.examples.crates;

import com.badlogic.gdx.Game;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3Application;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3ApplicationConfiguration;
import dev.evenstep.Controls;
import dev.evenstep.Netplay;
import dev.evenstep.Options;
import dev.evenstep.Rules;
import dev.evenstep.net.Evenstep;
import java.util.ArrayList;
import java.util.List;

/** Takes the arguments of {@link Evenstep#start}. With {@code bot} as well, the bot plays a short match with no window. */
public final class Main {

    private static final int MATCH_SECONDS = 120;
    private static final int BOT_SECONDS = 10;

    private Main() {}

    public static void main(String[] arguments) throws InterruptedException {
        var words = new ArrayList<>(List.of(arguments));
        boolean byBot = words.removeIf("bot"::equalsIgnoreCase);
        Rules rules = Crates.TYPE.rules().withTickLimit(60 * (byBot ? BOT_SECONDS : MATCH_SECONDS));
        Controls<Crates> controls = byBot ? Crates.TYPE.bot() : CratesScreen::readKeys;
        try (Netplay<Crates> net =
                Evenstep.start(words.toArray(String[]::new), Crates.TYPE, rules, controls, new Options())) {
            if (byBot) {
                playOneMatch(net);
            } else {
                showWindow(net);
            }
        } catch (IllegalArgumentException e) {
            System.err.println(e.getMessage());
            System.exit(1);
        }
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
