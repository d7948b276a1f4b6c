package dev.evenstep.gdx;

import com.badlogic.gdx.Gdx;
import dev.evenstep.gdx.draw.GdxCanvas;

/** Switches between a window and the whole display. */
public final class FullScreen {
    private FullScreen() {}

    public static void toggle() {
        if (Gdx.graphics.isFullscreen()) {
            Gdx.graphics.setWindowedMode(GdxCanvas.WIDTH, GdxCanvas.HEIGHT);
        } else {
            Gdx.graphics.setFullscreenMode(Gdx.graphics.getDisplayMode());
        }
    }
}
