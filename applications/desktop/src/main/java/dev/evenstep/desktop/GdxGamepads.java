package dev.evenstep.desktop;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.controllers.Controller;
import com.badlogic.gdx.controllers.ControllerMapping;
import com.badlogic.gdx.controllers.Controllers;
import com.badlogic.gdx.math.Vector2;
import dev.evenstep.presentation.input.Gamepad;
import dev.evenstep.presentation.input.PadButton;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;

/** Reads the gamepads that are plugged in. Where they cannot be read, there are none. */
final class GdxGamepads {
    private boolean broken;

    List<Gamepad> read() {
        var pads = new ArrayList<Gamepad>();
        try {
            if (!broken) {
                Controllers.getControllers().forEach(pad -> pads.add(read(pad)));
            }
        } catch (RuntimeException | LinkageError e) {
            broken = true;
            Gdx.app.error("Evenstep", "Gamepads cannot be used: " + e);
        }
        return pads;
    }

    private static Gamepad read(Controller pad) {
        ControllerMapping map = pad.getMapping();
        Map<PadButton, Integer> codes = Map.ofEntries(
                Map.entry(PadButton.UP, map.buttonDpadUp),
                Map.entry(PadButton.LEFT, map.buttonDpadLeft),
                Map.entry(PadButton.DOWN, map.buttonDpadDown),
                Map.entry(PadButton.RIGHT, map.buttonDpadRight),
                Map.entry(PadButton.A, map.buttonA),
                Map.entry(PadButton.B, map.buttonB),
                Map.entry(PadButton.X, map.buttonX),
                Map.entry(PadButton.Y, map.buttonY),
                Map.entry(PadButton.L1, map.buttonL1),
                Map.entry(PadButton.R1, map.buttonR1),
                Map.entry(PadButton.START, map.buttonStart));
        var pressed = EnumSet.noneOf(PadButton.class);
        codes.forEach((button, code) -> {
            if (pad.getButton(code)) {
                pressed.add(button);
            }
        });
        return new Gamepad(
                pressed,
                new Vector2(pad.getAxis(map.axisLeftX), -pad.getAxis(map.axisLeftY)),
                new Vector2(pad.getAxis(map.axisRightX), -pad.getAxis(map.axisRightY)));
    }
}
