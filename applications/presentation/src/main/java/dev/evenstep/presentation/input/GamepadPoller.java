package dev.evenstep.presentation.input;

import com.badlogic.gdx.math.Vector2;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Compares the gamepads with how they were on the frame before, and reports what has changed. */
public final class GamepadPoller {
    /** Pads are numbered from 0. */
    public interface Listener {
        void button(int pad, PadButton button, boolean down);

        /** With y up. */
        void stick(int pad, Vector2 tilt);
    }

    private static final int MAX_PADS = 4;

    private final List<Set<PadButton>> held = Stream.<Set<PadButton>>generate(() -> EnumSet.noneOf(PadButton.class))
            .limit(MAX_PADS)
            .toList();
    private final List<Vector2> sticks =
            Stream.generate(Vector2::new).limit(MAX_PADS).toList();

    /** A pad that is not among {@code pads} counts as released. */
    public void poll(List<Gamepad> pads, Listener listener) {
        for (int index = 0; index < MAX_PADS; index++) {
            Gamepad pad = index < pads.size() ? pads.get(index) : Gamepad.RELEASED;
            for (PadButton button : PadButton.values()) {
                boolean down = pad.isDown(button);
                if (down ? held.get(index).add(button) : held.get(index).remove(button)) {
                    listener.button(index, button, down);
                }
            }
            Vector2 tilt = pad.leftStick();
            if (!tilt.epsilonEquals(sticks.get(index)) || tilt.len() > HeldActions.DEAD_ZONE) {
                listener.stick(index, sticks.get(index).set(tilt));
            }
        }
    }
}
