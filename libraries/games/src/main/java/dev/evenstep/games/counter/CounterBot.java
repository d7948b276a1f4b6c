package dev.evenstep.games.counter;

import dev.evenstep.Controls;
import dev.evenstep.Dice;
import dev.evenstep.InputWriter;
import dev.evenstep.Setup;

/** Holds a random value, and changes it on one tick in ten. */
final class CounterBot implements Controls<Counter> {
    private final Dice dice;
    private int value;

    CounterBot(Setup setup, int seat) {
        dice = new Dice(setup.seed() * 1_000_003 + seat);
    }

    @Override
    public void read(Counter game, InputWriter input) {
        if (dice.nextDouble() < 0.1) {
            value = (int) (dice.nextLong() >>> 48);
        }
        input.putShort(value);
    }
}
