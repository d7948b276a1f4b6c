package dev.evenstep.examples.crates;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Input.Keys;
import dev.evenstep.InputWriter;
import dev.evenstep.gdx.DesktopLauncher;
import dev.evenstep.gdx.ScreensConfig;

/** Takes the arguments of {@link DesktopLauncher}. */
public final class Main {
    private static final int MATCH_SECONDS = 120;

    private Main() {}

    public static void main(String[] arguments) {
        var screens = ScreensConfig.of(Crates.TYPE, Main::readKeys, CratesRenderer::new)
                .title("Crates")
                .help("Left and right roll, up jumps, and down slams.")
                .rules(Crates.TYPE.rules().withTickLimit(60 * MATCH_SECONDS));
        DesktopLauncher.launch(screens, arguments);
    }

    private static void readKeys(Crates game, InputWriter input) {
        input.putByte(held(Keys.LEFT, Crates.LEFT)
                | held(Keys.RIGHT, Crates.RIGHT)
                | held(Keys.UP, Crates.JUMP)
                | held(Keys.DOWN, Crates.SLAM));
    }

    private static int held(int key, int bit) {
        return Gdx.input.isKeyPressed(key) ? bit : 0;
    }
}
