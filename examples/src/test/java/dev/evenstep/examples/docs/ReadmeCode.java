package dev.evenstep.examples.docs;

import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Netplay;
import dev.evenstep.Tick;
import dev.evenstep.net.Evenstep;

/** The README's code, among the things that it takes for granted. */
abstract class ReadmeCode {
    String invite = "";

    abstract int speed();

    abstract void draw(Race game, float alpha);

    static final class Race implements Game {
        static final GameType<Race> TYPE =
                GameType.builder("race", setup -> new Race()).build();
        final int[] positions = new int[2];

        @Override
        public void step(Tick tick) {
            for (int seat = 0; seat < tick.seats(); seat++)
                positions[seat] += tick.input(seat).getByte();
        }
    }

    Netplay<Race> net = Evenstep.join(invite, Race.TYPE, (game, input) -> input.putByte(speed()));

    void render() {
        net.update();
        draw(net.game(), net.alpha());
    }
}
