package dev.evenstep.presentation.input;

import com.badlogic.gdx.math.Vector2;

/**
 * The keys and gamepad of one person at this machine. Whenever the game does not have the keys, as under a message or in a
 * window without focus, everything is released.
 */
public interface LocalPlayerInput {
    /** Hears each press and release once, in order, so that a tap between two ticks is not lost. */
    @FunctionalInterface
    interface Listener {
        void changed(Action action, boolean down);
    }

    void listen(Listener listener);

    boolean isDown(Action action);

    /** A new vector, with y up and a length of at most 1: the analog stick if it is pushed, or else the directions. */
    Vector2 stick();

    /** The name of the key or button, for help: "Space", or an arrow. It is empty on a touch screen. */
    String label(Action action);
}
