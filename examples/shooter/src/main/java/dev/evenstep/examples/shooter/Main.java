package dev.evenstep.examples.shooter;

import dev.evenstep.gdx.DesktopLauncher;
import dev.evenstep.gdx.ScreensConfig;

/** Takes the arguments of {@link DesktopLauncher}. Two seats are for players, and the authority's bots have four more. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        var screens = ScreensConfig.of(Shooter.TYPE, ShooterRenderer::readControls, ShooterRenderer::new)
                .title("Shooter")
                .help("W A S D move. The left button fires the rifle, and the right one a rocket.")
                .rules(Shooter.TYPE.rules().withSeats(6).withBots(4));
        DesktopLauncher.launch(screens, arguments);
    }
}
