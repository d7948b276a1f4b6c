package dev.evenstep.examples.docs;

import static com.badlogic.gdx.Input.Keys.LEFT;
import static com.badlogic.gdx.Input.Keys.RIGHT;
import static com.badlogic.gdx.Input.Keys.SPACE;

import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Netplay;
import dev.evenstep.Tick;
import dev.evenstep.net.Evenstep;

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
        }

        final Player[] players = new Player[2];

        void update(float seconds) {
            for (Player player : players) {
                player.update(seconds);
            }
        }
    }

    Netplay<World> net;

    abstract boolean held(int key);

    abstract void draw(World world);

    void create(String[] arguments) {
        net = Evenstep.start(
                arguments, World.TYPE, (world, input) -> input.putBits(held(LEFT), held(RIGHT), held(SPACE)));
    }

    void render() {
        net.update();
        draw(net.game());
    }
}
