package dev.evenstep.cli;

import com.badlogic.gdx.controllers.Controller;
import com.badlogic.gdx.controllers.ControllerMapping;
import com.badlogic.gdx.controllers.Controllers;
import java.lang.reflect.Proxy;
import java.util.Map;

/** A gamepad for the {@link Spy}, since Xvfb has none. It is plugged in when it is first used. */
final class FakePad {
    private static final ControllerMapping MAPPING =
            new ControllerMapping(0, 1, 2, 3, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15) {};
    private static final Map<String, Integer> BUTTONS = Map.of(
            "A", MAPPING.buttonA, "B", MAPPING.buttonB, "Start", MAPPING.buttonStart, "Down", MAPPING.buttonDpadDown);

    private static int held = -1;

    static {
        Controllers.getControllers().add((Controller) Proxy.newProxyInstance(
                FakePad.class.getClassLoader(),
                new Class<?>[] {Controller.class},
                (proxy, method, args) -> switch (method.getName()) {
                    case "getMapping" -> MAPPING;
                    case "getButton" -> args[0].equals(held);
                    case "getAxis" -> 0f;
                    default -> throw new UnsupportedOperationException(method.getName());
                }));
    }

    private FakePad() {}

    /** Releases the button that was held. The name may be empty. */
    static void hold(String button) {
        held = BUTTONS.getOrDefault(button, -1);
    }
}
