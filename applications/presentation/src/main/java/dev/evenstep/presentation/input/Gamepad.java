package dev.evenstep.presentation.input;

import com.badlogic.gdx.math.Vector2;
import java.util.Set;

/**
 * One gamepad at one moment.
 *
 * @param pressed its real buttons alone, whatever the sticks do
 * @param leftStick with y up, as is the right one
 */
public record Gamepad(Set<PadButton> pressed, Vector2 leftStick, Vector2 rightStick) {
    static final Gamepad RELEASED = new Gamepad(Set.of(), Vector2.Zero, Vector2.Zero);

    private static final float PUSHED = 0.55f;

    boolean isDown(PadButton button) {
        float push = switch (button) {
            case UP -> leftStick.y;
            case LEFT -> -leftStick.x;
            case DOWN -> -leftStick.y;
            case RIGHT -> leftStick.x;
            case FLICK_UP -> rightStick.y;
            case FLICK_LEFT -> -rightStick.x;
            case FLICK_DOWN -> -rightStick.y;
            case FLICK_RIGHT -> rightStick.x;
            default -> 0;
        };
        return push > PUSHED || pressed.contains(button);
    }
}
