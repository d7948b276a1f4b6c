package dev.evenstep.examples.shooter;

import com.badlogic.gdx.utils.viewport.Viewport;
import dev.evenstep.gdx.DesktopLauncher;
import dev.evenstep.gdx.ScreensConfig;

/** Takes the arguments of {@link DesktopLauncher}. Two seats are for players, and the authority's bots have four more. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        Viewport world = ShooterRenderer.newViewport();
        var screens = ScreensConfig.of(
                        Shooter.TYPE,
                        (game, input) -> ShooterRenderer.readControls(world, input),
                        () -> new ShooterRenderer(world))
                .title("Shooter")
                .help("W A S D move. The left button fires the rifle, and the right one a rocket.")
                .rules(Shooter.TYPE.rules().withSeats(6).withBots(4));
        DesktopLauncher.launch(screens, arguments);
    }
}
