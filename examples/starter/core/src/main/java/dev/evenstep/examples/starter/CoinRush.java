package dev.evenstep.examples.starter;

import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.utils.Array;
import dev.evenstep.Dice;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Setup;
import dev.evenstep.Tick;

/**
 * The rules: runners race for coins, and shove each other off course. Every player's machine runs them, and runs a tick again when it has
 * guessed another's keys wrongly. So only {@link #step} may change the game, and it reads no clock and no keyboard.
 */
public final class CoinRush implements Game {
    public static final GameType<CoinRush> TYPE = GameType.builder("starter", CoinRush::new)
            .seats(2, 4)
            .bot((setup, seat) -> new CoinRushBot())
            .build();

    static final float WIDTH = 960;
    static final float HEIGHT = 540;
    static final float COIN_RADIUS = 10;
    static final int MATCH_SECONDS = 45;
    static final int TICKS_PER_SECOND = 60;

    /** The effect of a runner's taking a coin. */
    static final int COIN_TAKEN = 0;

    private static final int COINS = 3;

    // The state is whatever these fields reach. Add any that you like: the weaver saves them.
    final Array<Runner> runners = new Array<>();
    final Array<Vector2> coins = new Array<>();
    final int[] scores;
    int ticksLeft = MATCH_SECONDS * TICKS_PER_SECOND;

    CoinRush(Setup setup) {
        scores = new int[setup.seats()];
        for (int seat = 0; seat < setup.seats(); seat++) {
            runners.add(new Runner(WIDTH * (seat + 1) / (setup.seats() + 1), HEIGHT / 2));
        }
    }

    @Override
    public void step(Tick tick) {
        while (coins.size < COINS) {
            coins.add(somewhere(tick.random()));
        }
        for (int seat = 0; seat < runners.size; seat++) {
            Runner runner = runners.get(seat);
            boolean[] keys = tick.input(seat).getBits(4);
            runner.run(keys[0], keys[1], keys[2], keys[3]);
            for (int other = 0; other < seat; other++) {
                runner.shove(runners.get(other));
            }
            collect(seat, tick);
        }
        if (--ticksLeft == 0) {
            tick.finish();
        }
    }

    private static Vector2 somewhere(Dice dice) {
        return new Vector2(40f + dice.nextInt((int) WIDTH - 80), 40f + dice.nextInt((int) HEIGHT - 120));
    }

    private void collect(int seat, Tick tick) {
        for (int i = coins.size - 1; i >= 0; i--) {
            if (coins.get(i).dst(runners.get(seat).position) < Runner.RADIUS + COIN_RADIUS) {
                coins.removeIndex(i);
                scores[seat]++;
                // A sound played here would be heard again each time that this tick is. An effect reaches the renderer
                // once.
                tick.emit(COIN_TAKEN, seat, 0);
            }
        }
    }
}
