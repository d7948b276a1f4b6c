package dev.evenstep.games.blocks;

import dev.evenstep.Dice;
import dev.evenstep.HiddenDice;
import dev.evenstep.Setup;

/** How a board turns its seed into pieces and holes. */
enum Randomizer {
    /** Cheaply, for a match whose members all know the seed. */
    OPEN,
    /** So that no number of draws gives away the next. */
    HIDDEN;

    static Randomizer of(Setup setup) {
        return setup.rules().mode().hasViews() ? HIDDEN : OPEN;
    }

    long draw(long key) {
        return this == OPEN ? Dice.mix(key) : new HiddenDice(key, 0).nextLong();
    }
}
