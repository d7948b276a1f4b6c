package dev.evenstep.page;

import com.badlogic.gdx.math.Vector2;
import dev.evenstep.presentation.input.Action;
import dev.evenstep.presentation.input.GameInput;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.teavm.jso.JSBody;
import org.teavm.jso.dom.events.MouseEvent;
import org.teavm.jso.dom.html.HTMLElement;
import org.teavm.jso.dom.html.TextRectangle;

/** The pad and the buttons on the screen. A thumb keeps the control that it came down on, wherever it then slides. */
final class TouchControls {
    /** The share of the pad's radius at which the stick is fully pushed. */
    private static final float FULL_TILT = 0.62f;

    private static final float DIRECTION_FROM_TILT = 0.35f;

    /** Another direction takes over only when the thumb is this much further that way, so that a diagonal does not flicker. */
    private static final float HYSTERESIS = 1.25f;

    private final GameInput input;
    private final TouchLayout layout;
    private final HTMLElement pad = Dom.get("pad");
    private Vector2 tilt = new Vector2();
    private @Nullable Action direction;

    TouchControls(GameInput input, TouchLayout layout) {
        this.input = input;
        this.layout = layout;
        Dom.toggleClass(Dom.get("match"), "wide", layout.wide());
        if (BrowserServices.isTouchScreen()) {
            input.expectTouch();
        }
        track(pad, this::push, () -> setTilt(new Vector2()));
        HTMLElement buttons = Dom.cleared("buttons");
        for (TouchLayout.Button button : layout.buttons()) {
            HTMLElement element = Dom.add(buttons, "b", "", button.label());
            track(
                    element,
                    thumb -> press(element, button.action(), true),
                    () -> press(element, button.action(), false));
        }
    }

    private static void track(HTMLElement element, Consumer<MouseEvent> held, Runnable released) {
        Dom.listen(element, "pointerdown", (MouseEvent thumb) -> {
            capture(element, thumb);
            held.accept(thumb);
        });
        Dom.listen(element, "pointermove", (MouseEvent thumb) -> {
            if (isCaptured(element, thumb)) {
                held.accept(thumb);
            }
        });
        Dom.on(element, "lostpointercapture", released);
        // Otherwise a long press opens a menu, and two quick ones zoom.
        Dom.on(element, "contextmenu", () -> {});
        Dom.on(element, "touchend", () -> {});
    }

    @JSBody(
            params = {"element", "event"},
            script = "element.setPointerCapture(event.pointerId);")
    private static native void capture(HTMLElement element, MouseEvent event);

    @JSBody(
            params = {"element", "event"},
            script = "return element.hasPointerCapture(event.pointerId);")
    private static native boolean isCaptured(HTMLElement element, MouseEvent event);

    private void press(HTMLElement button, Action action, boolean down) {
        Dom.toggleClass(button, "down", down);
        input.touch(action, down);
    }

    private void push(MouseEvent thumb) {
        TextRectangle box = pad.getBoundingClientRect();
        float radius = box.getWidth() / 2f;
        var fromCentre =
                new Vector2(thumb.getClientX() - box.getLeft() - radius, box.getTop() + radius - thumb.getClientY());
        setTilt(fromCentre.scl(1 / (FULL_TILT * radius)).limit(1));
    }

    private void setTilt(Vector2 next) {
        tilt = next;
        Dom.get("knob")
                .getStyle()
                .setProperty(
                        "transform", "translate(" + Math.round(80 * tilt.x) + "%," + Math.round(-80 * tilt.y) + "%)");
        if (layout.analog()) {
            input.stick(0, tilt);
            return;
        }
        Action pushed = pushedDirection();
        if (pushed != direction && direction != null) {
            input.touch(direction, false);
        }
        if (pushed != direction && pushed != null) {
            input.touch(pushed, true);
        }
        direction = pushed;
    }

    private @Nullable Action pushedDirection() {
        if (tilt.len() < DIRECTION_FROM_TILT) {
            return null;
        }
        float bias = direction == null
                ? 1
                : direction == Action.LEFT || direction == Action.RIGHT ? HYSTERESIS : 1 / HYSTERESIS;
        if (Math.abs(tilt.x) * bias >= Math.abs(tilt.y)) {
            return tilt.x < 0 ? Action.LEFT : Action.RIGHT;
        }
        return tilt.y < 0 ? Action.DOWN : Action.UP;
    }

    /** A stick that was pushed before the game took input counts from then on. */
    void update() {
        if (layout.analog() && !tilt.isZero()) {
            input.stick(0, tilt);
        }
    }
}
