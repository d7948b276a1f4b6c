package dev.evenstep.weaver.substitutes;

import com.badlogic.gdx.Input;
import dev.evenstep.SharedKeyboard;
import dev.evenstep.graph.StepContext;

/** What libGDX's questions about keys go to: in a step the game's {@link SharedKeyboard}, and elsewhere the real keyboard. */
public final class StepKeyboard {
    private StepKeyboard() {}

    public static boolean isKeyPressed(Input real, int key) {
        return StepContext.isInGame() ? SharedKeyboard.stepping().isKeyPressed(key) : real.isKeyPressed(key);
    }

    public static boolean isKeyJustPressed(Input real, int key) {
        return StepContext.isInGame() ? SharedKeyboard.stepping().isKeyJustPressed(key) : real.isKeyJustPressed(key);
    }
}
