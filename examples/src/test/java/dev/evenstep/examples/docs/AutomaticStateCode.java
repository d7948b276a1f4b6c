package dev.evenstep.examples.docs;

import static com.badlogic.gdx.Input.Keys.LEFT;
import static com.badlogic.gdx.Input.Keys.RIGHT;
import static com.badlogic.gdx.Input.Keys.SPACE;

import com.badlogic.gdx.utils.viewport.FitViewport;
import com.badlogic.gdx.utils.viewport.Viewport;
import dev.evenstep.Controls;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Tick;
import dev.evenstep.gdx.DesktopLauncher;
import dev.evenstep.gdx.Frame;
import dev.evenstep.gdx.Renderer;
import dev.evenstep.gdx.ScreensConfig;

/** The code of docs/automatic-state.md, among the things that it takes for granted. */
abstract class AutomaticStateCode {
    interface Player {
        void steer(boolean left, boolean right, boolean fire);

        void update(float seconds);
    }

    static final class World implements Game {
        static final GameType<World> TYPE =
                GameType.builder("arena", setup -> new World()).build();

        @Override
        public void step(Tick tick) {
            for (int seat = 0; seat < tick.seats(); seat++) {
                boolean[] keys = tick.input(seat).getBits(3);
                players[seat].steer(keys[0], keys[1], keys[2]);
            }
            update(1 / 60f);
            if (isOver()) tick.finish();
        }

        boolean isOver() {
            return players[0] == null;
        }

        final Player[] players = new Player[2];

        void update(float seconds) {
            for (Player player : players) {
                player.update(seconds);
            }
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

    abstract boolean held(int key);

    void main(String[] arguments) {
        Controls<World> keys = (world, input) -> input.putBits(held(LEFT), held(RIGHT), held(SPACE));
        DesktopLauncher.launch(ScreensConfig.of(World.TYPE, keys, WorldRenderer::new), arguments);
    }
}
