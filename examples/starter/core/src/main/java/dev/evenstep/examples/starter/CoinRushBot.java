package dev.evenstep.examples.starter;

import com.badlogic.gdx.math.Vector2;
import dev.evenstep.Controls;
import dev.evenstep.InputWriter;

/** Plays a seat by running at the nearest coin. It rests for a third of each second, so that it can be beaten. */
final class CoinRushBot implements Controls<CoinRush> {
    private static final float NEAR_ENOUGH = 8;

    @Override
    public void read(CoinRush game, InputWriter input) {
        Vector2 own = game.runners.get(input.seat()).position;
        Vector2 target = own;
        for (int i = 0; i < game.coins.size; i++) {
            if (i == 0 || game.coins.get(i).dst(own) < target.dst(own)) {
                target = game.coins.get(i);
            }
        }
        Vector2 way = input.tick() % 60 < 20 ? Vector2.Zero : target.cpy().sub(own);
        input.putBits(way.x < -NEAR_ENOUGH, way.x > NEAR_ENOUGH, way.y < -NEAR_ENOUGH, way.y > NEAR_ENOUGH);
    }
}
