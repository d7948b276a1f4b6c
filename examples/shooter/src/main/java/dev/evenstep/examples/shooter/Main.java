package dev.evenstep.examples.shooter;

import com.badlogic.gdx.Game;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3Application;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3ApplicationConfiguration;
import dev.evenstep.Netplay;
import dev.evenstep.Options;
import dev.evenstep.Rules;
import dev.evenstep.net.Evenstep;

/** Takes the arguments of {@link Evenstep#start}. Two seats are for players, and the authority's bots have four more. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        Rules rules = Shooter.TYPE.rules().withSeats(6).withBots(4);
        var sparks = new Sparks();
        try (Netplay<Shooter> net = Evenstep.start(
                arguments, Shooter.TYPE, rules, ShooterScreen::readControls, new Options().events(sparks))) {
            var window = new Lwjgl3ApplicationConfiguration();
            window.setTitle("Shooter");
            window.setWindowedMode(ShooterScreen.WIDTH, ShooterScreen.HEIGHT);
            window.disableAudio(true);
            new Lwjgl3Application(
                    new Game() {
                        @Override
                        public void create() {
                            setScreen(new ShooterScreen(net, sparks));
                        }
                    },
                    window);
        } catch (IllegalArgumentException e) {
            System.err.println(e.getMessage());
            System.exit(1);
        }
    }
}
