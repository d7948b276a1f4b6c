package dev.evenstep.presentation.input;

import com.badlogic.gdx.Input.Keys;

/** What a key or a button can stand for. Each game gives these its own meaning, so one set of bindings serves all. */
public enum Action {
    UP("Up", Keys.W, Keys.UP, PadButton.UP),
    LEFT("Left", Keys.A, Keys.LEFT, PadButton.LEFT),
    DOWN("Down", Keys.S, Keys.DOWN, PadButton.DOWN),
    RIGHT("Right", Keys.D, Keys.RIGHT, PadButton.RIGHT),
    PRIMARY("Drop, bomb, shoot", Keys.SPACE, Keys.ENTER, PadButton.A),
    SECONDARY("Hold, pass", Keys.C, Keys.M, PadButton.X),
    TURN_LEFT("Turn left", Keys.Z, Keys.COMMA, PadButton.Y),
    TURN_RIGHT("Turn right", Keys.X, Keys.PERIOD, PadButton.B),
    PICK_PREVIOUS("Previous target", Keys.Q, Keys.LEFT_BRACKET, PadButton.L1),
    PICK_NEXT("Next target", Keys.E, Keys.RIGHT_BRACKET, PadButton.R1),
    AIM_RANDOM("Aim at random", Keys.NUM_1, Keys.NUM_7, PadButton.FLICK_LEFT),
    AIM_KNOCKOUTS("Aim for knockouts", Keys.NUM_2, Keys.NUM_8, PadButton.FLICK_UP),
    AIM_ATTACKERS("Aim at attackers", Keys.NUM_3, Keys.NUM_9, PadButton.FLICK_DOWN),
    AIM_BADGES("Aim for badges", Keys.NUM_4, Keys.NUM_0, PadButton.FLICK_RIGHT);

    public final String title;

    final int firstKey;
    final int secondKey;
    final PadButton button;

    Action(String title, int firstKey, int secondKey, PadButton button) {
        this.title = title;
        this.firstKey = firstKey;
        this.secondKey = secondKey;
        this.button = button;
    }

    boolean isDirection() {
        return this == UP || this == LEFT || this == DOWN || this == RIGHT;
    }
}
