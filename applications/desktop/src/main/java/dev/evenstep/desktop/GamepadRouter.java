package dev.evenstep.desktop;

import com.badlogic.gdx.Input.Keys;
import com.badlogic.gdx.math.Vector2;
import dev.evenstep.gdx.Screens;
import dev.evenstep.presentation.input.GamepadPoller;
import dev.evenstep.presentation.input.PadButton;
import java.util.List;
import java.util.Map;

/** Offers each of the gamepads' buttons to the game, and then to the menus, to which a gamepad is arrows, Enter and Esc. */
final class GamepadRouter implements GamepadPoller.Listener {
    private static final Map<PadButton, Integer> MENU_KEYS = Map.of(
            PadButton.UP, Keys.UP,
            PadButton.DOWN, Keys.DOWN,
            PadButton.LEFT, Keys.LEFT,
            PadButton.RIGHT, Keys.RIGHT,
            PadButton.A, Keys.ENTER,
            PadButton.B, Keys.ESCAPE,
            PadButton.START, Keys.ESCAPE);

    private final Screens screens;
    private final BundledFrontEnds frontEnds;
    private final GdxGamepads gamepads = new GdxGamepads();
    private final GamepadPoller poller = new GamepadPoller();

    GamepadRouter(Screens screens, BundledFrontEnds frontEnds) {
        this.screens = screens;
        this.frontEnds = frontEnds;
    }

    void poll(boolean focused) {
        // The system reports a pad to every window, so one without the focus takes it as released.
        poller.poll(focused ? gamepads.read() : List.of(), this);
    }

    @Override
    public void button(int pad, PadButton button, boolean down) {
        boolean taken = screens.current().orElse(null) instanceof KeysScreen keys
                ? down && keys.bind(button)
                : frontEnds
                        .latestInput()
                        .filter(input -> input.button(pad, button, down))
                        .isPresent();
        if (!taken) {
            screens.menuKey(MENU_KEYS.getOrDefault(button, Keys.UNKNOWN), down);
        }
    }

    @Override
    public void stick(int pad, Vector2 tilt) {
        frontEnds.latestInput().ifPresent(input -> input.stick(pad, tilt));
    }
}
