package dev.evenstep.bench;

import dev.evenstep.Controls;
import dev.evenstep.Fields;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Setup;
import dev.evenstep.Tick;
import dev.evenstep.games.counter.Counter;
import dev.evenstep.testkit.Conditions;
import dev.evenstep.testkit.Plan;
import dev.evenstep.testkit.Simulation;

/** The match that Evenstep and the other engines are all measured on. */
final class Workload {
    static final int TICK_RATE = 60;
    static final int TICKS = 36_000;
    static final int DELAY = 2;
    static final int SEEDS = 5;

    /** The rate of seat 1's clock. */
    static final double FAST_CLOCK = 1.001;

    /** A game with the input and the bot of {@code counter}, but with no state and no work. */
    static final GameType<Game> IDLE = GameType.<Game>builder("idle", setup -> new Idle())
            .input(Counter.TYPE.info().input())
            .seats(1, 16)
            .bot(Workload::bot)
            .build();

    private Workload() {}

    /** Two players of {@code counter} on the simulator. */
    static Plan<Counter> plan(Conditions link) {
        return Simulation.of(Counter.TYPE)
                .link(link)
                .delay(DELAY)
                .rules(rules -> rules.withTickLimit(TICKS))
                .player(1, machine -> machine.clockRate(FAST_CLOCK));
    }

    private static Controls<Game> bot(Setup setup, int seat) {
        Counter unseen = Counter.TYPE.create(setup);
        Controls<? super Counter> bot = Counter.TYPE.bot();
        return (game, input) -> bot.read(unseen, input);
    }

    private static final class Idle implements Game {
        @Override
        public void step(Tick tick) {}

        @Override
        public void fields(Fields f) {}
    }
}
