package dev.evenstep.examples.starter;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Input.Keys;
import dev.evenstep.Controls;
import dev.evenstep.InputWriter;

/** Writes the input that {@link CoinRush#step} reads. It is asked once a tick, so it says which keys are held, and not which were just pressed. */
final class KeyboardControls implements Controls<CoinRush> {
    @Override
    public void read(CoinRush game, InputWriter input) {
        input.putBits(
                held(Keys.LEFT, Keys.A), held(Keys.RIGHT, Keys.D), held(Keys.DOWN, Keys.S), held(Keys.UP, Keys.W));
    }

    private static boolean held(int arrow, int letter) {
        return Gdx.input.isKeyPressed(arrow) || Gdx.input.isKeyPressed(letter);
    }
}
