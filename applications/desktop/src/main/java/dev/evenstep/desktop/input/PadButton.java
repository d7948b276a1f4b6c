package dev.evenstep.desktop.input;

import com.badlogic.gdx.controllers.Controller;
import com.badlogic.gdx.controllers.ControllerMapping;

/** A gamepad's buttons, named as on an Xbox pad. The left stick also presses the directions, and the right one flicks. */
public enum PadButton {
    UP,
    LEFT,
    DOWN,
    RIGHT,
    A,
    B,
    X,
    Y,
    L1,
    R1,
    START,
    FLICK_UP,
    FLICK_LEFT,
    FLICK_DOWN,
    FLICK_RIGHT;

    private static final float PUSHED = 0.55f;

    boolean isDown(Controller pad) {
        ControllerMapping map = pad.getMapping();
        return switch (this) {
            case UP -> pad.getButton(map.buttonDpadUp) || pad.getAxis(map.axisLeftY) < -PUSHED;
            case LEFT -> pad.getButton(map.buttonDpadLeft) || pad.getAxis(map.axisLeftX) < -PUSHED;
            case DOWN -> pad.getButton(map.buttonDpadDown) || pad.getAxis(map.axisLeftY) > PUSHED;
            case RIGHT -> pad.getButton(map.buttonDpadRight) || pad.getAxis(map.axisLeftX) > PUSHED;
            case A -> pad.getButton(map.buttonA);
            case B -> pad.getButton(map.buttonB);
            case X -> pad.getButton(map.buttonX);
            case Y -> pad.getButton(map.buttonY);
            case L1 -> pad.getButton(map.buttonL1);
            case R1 -> pad.getButton(map.buttonR1);
            case START -> pad.getButton(map.buttonStart);
            case FLICK_UP -> pad.getAxis(map.axisRightY) < -PUSHED;
            case FLICK_LEFT -> pad.getAxis(map.axisRightX) < -PUSHED;
            case FLICK_DOWN -> pad.getAxis(map.axisRightY) > PUSHED;
            case FLICK_RIGHT -> pad.getAxis(map.axisRightX) > PUSHED;
        };
    }
}
