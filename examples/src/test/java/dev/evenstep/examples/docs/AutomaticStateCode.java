package dev.evenstep.examples.docs;

import static com.badlogic.gdx.Input.Keys.A;
import static com.badlogic.gdx.Input.Keys.D;
import static com.badlogic.gdx.Input.Keys.ENTER;
import static com.badlogic.gdx.Input.Keys.LEFT;
import static com.badlogic.gdx.Input.Keys.RIGHT;
import static com.badlogic.gdx.Input.Keys.SPACE;

import com.badlogic.gdx.utils.viewport.FitViewport;
import com.badlogic.gdx.utils.viewport.Viewport;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.SharedKeyboard;
import dev.evenstep.Tick;
import dev.evenstep.gdx.DesktopLauncher;
import dev.evenstep.gdx.Frame;
import dev.evenstep.gdx.Renderer;
import dev.evenstep.gdx.ScreensConfig;

/** The code of docs/automatic-state.md, among the things that it takes for granted. */
abstract class AutomaticStateCode {

    static final class World implements Game {
        static final GameType<World> TYPE =
                GameType.builder("arena", setup -> new World()).build();

        final SharedKeyboard keyboard = new SharedKeyboard(new int[] {A, D, SPACE}, new int[] {LEFT, RIGHT, ENTER});

        @Override
        public void step(Tick tick) {
            keyboard.step(tick, () -> update(1 / 60f));
            if (isOver()) tick.finish();
        }

        float time;

        void update(float seconds) {
            time += seconds;
        }

        boolean isOver() {
            return time > 60;
        }
    }

    static final class WorldRenderer implements Renderer<World> {
        @Override
        public void draw(Frame<World> frame) {
            frame.apply(viewport, true);
            draw(frame.game());
        }

        final Viewport viewport = new FitViewport(640, 360);

        void draw(World world) {}
    }

    void launch(String[] arguments) {
        DesktopLauncher.launch(
                ScreensConfig.ofSharedKeyboard(World.TYPE, world -> world.keyboard, WorldRenderer::new), arguments);
    }
}
