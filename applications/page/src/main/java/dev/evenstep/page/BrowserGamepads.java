package dev.evenstep.page;

import com.badlogic.gdx.math.Vector2;
import dev.evenstep.presentation.input.Gamepad;
import dev.evenstep.presentation.input.PadButton;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import org.teavm.jso.JSBody;
import org.teavm.jso.JSObject;
import org.teavm.jso.core.JSArrayReader;

/** Reads the gamepads that the browser reports, by the standard layout of its Gamepad API. */
final class BrowserGamepads {
    private static final Map<PadButton, Integer> INDICES = Map.ofEntries(
            Map.entry(PadButton.A, 0),
            Map.entry(PadButton.B, 1),
            Map.entry(PadButton.X, 2),
            Map.entry(PadButton.Y, 3),
            Map.entry(PadButton.L1, 4),
            Map.entry(PadButton.R1, 5),
            Map.entry(PadButton.START, 9),
            Map.entry(PadButton.UP, 12),
            Map.entry(PadButton.DOWN, 13),
            Map.entry(PadButton.LEFT, 14),
            Map.entry(PadButton.RIGHT, 15));

    private BrowserGamepads() {}

    static List<Gamepad> read() {
        JSArrayReader<JSObject> connected = connected();
        List<Gamepad> pads = new ArrayList<>();
        for (int i = 0; i < connected.getLength(); i++) {
            JSObject pad = connected.get(i);
            var pressed = EnumSet.noneOf(PadButton.class);
            INDICES.forEach((button, index) -> {
                if (isPressed(pad, index)) {
                    pressed.add(button);
                }
            });
            pads.add(new Gamepad(
                    pressed, new Vector2(axis(pad, 0), -axis(pad, 1)), new Vector2(axis(pad, 2), -axis(pad, 3))));
        }
        return pads;
    }

    @JSBody(
            script =
                    "return navigator.getGamepads && !document.hidden ? Array.from(navigator.getGamepads()).filter(Boolean) : [];")
    private static native JSArrayReader<JSObject> connected();

    @JSBody(
            params = {"pad", "index"},
            script = "return index < pad.buttons.length && pad.buttons[index].pressed;")
    private static native boolean isPressed(JSObject pad, int index);

    @JSBody(
            params = {"pad", "index"},
            script = "return pad.axes[index] || 0;")
    private static native float axis(JSObject pad, int index);
}
