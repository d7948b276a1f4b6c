package dev.evenstep.examples.starter;

import com.badlogic.gdx.Input.Keys;
import dev.evenstep.gdx.ScreensConfig;

/** Describes the game to Evenstep's screens, for every platform's launcher. */
public final class Main {
    private Main() {}

    public static ScreensConfig<CoinRush> screens() {
        return ScreensConfig.of(CoinRush.TYPE, new KeyboardControls(), CoinRushRenderer::new)
                .title("Starter")
                .help("Run with the arrows, or W A S D. The most coins win. P pauses.")
                .pauseKey(Keys.P)
                .bundle("i18n/screens");
    }
}
