package dev.evenstep.examples.pong;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Input;

/** Reads the keyboard as directions: 1 for up, -1 for down. */
final class Keys {
    private Keys() {}

    static int letters() {
        return held(Input.Keys.W) - held(Input.Keys.S);
    }

    static int arrows() {
        return held(Input.Keys.UP) - held(Input.Keys.DOWN);
    }

    private static int held(int key) {
        return Gdx.input.isKeyPressed(key) ? 1 : 0;
    }
}
