package dev.evenstep.presentation.input;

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
    FLICK_RIGHT
}
