package dev.evenstep.desktop.input;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.controllers.Controller;
import com.badlogic.gdx.controllers.Controllers;
import com.badlogic.gdx.math.Vector2;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Polls the gamepads that are plugged in, and reports what has changed. Where they cannot be read, there are none. */
public final class Gamepads {
    /** Pads are numbered from 0. */
    public interface Listener {
        void button(int pad, PadButton button, boolean down);

        /** With y up. */
        void stick(int pad, Vector2 tilt);
    }

    private static final int MOST = 4;

    private final List<Set<PadButton>> held = Stream.<Set<PadButton>>generate(() -> EnumSet.noneOf(PadButton.class))
            .limit(MOST)
            .toList();
    private final List<Vector2> sticks =
            Stream.generate(Vector2::new).limit(MOST).toList();
    private boolean broken;

    /** The system reports a pad to every window, so one without {@code focus} takes it as released. */
    public void poll(boolean focus, Listener listener) {
        List<Controller> pads = focus ? connected() : List.of();
        for (int index = 0; index < MOST; index++) {
            Controller pad = index < pads.size() ? pads.get(index) : null;
            for (PadButton button : PadButton.values()) {
                boolean down = pad != null && button.isDown(pad);
                if (down ? held.get(index).add(button) : held.get(index).remove(button)) {
                    listener.button(index, button, down);
                }
            }
            Vector2 tilt = pad == null
                    ? Vector2.Zero
                    : new Vector2(pad.getAxis(pad.getMapping().axisLeftX), -pad.getAxis(pad.getMapping().axisLeftY));
            if (!tilt.epsilonEquals(sticks.get(index)) || tilt.len() > HeldActions.DEAD_ZONE) {
                listener.stick(index, sticks.get(index).set(tilt));
            }
        }
    }

    private List<Controller> connected() {
        var pads = new ArrayList<Controller>();
        try {
            if (!broken) {
                Controllers.getControllers().forEach(pads::add);
            }
        } catch (RuntimeException | LinkageError e) {
            broken = true;
            Gdx.app.error("Evenstep", "Gamepads cannot be used: " + e);
        }
        return pads;
    }
}
