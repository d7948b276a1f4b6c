package dev.evenstep.presentation.input;

import com.badlogic.gdx.math.Vector2;
import java.util.Optional;

/** The mouse, in the canvas's units. */
public interface Pointer {
    Vector2 position();

    /** Where the game was last clicked, once. */
    Optional<Vector2> takeClick();
}
