package dev.evenstep.page;

import com.badlogic.gdx.Input.Keys;
import com.badlogic.gdx.math.Vector2;
import dev.evenstep.presentation.input.Bindings;
import dev.evenstep.presentation.input.GameInput;
import dev.evenstep.presentation.input.GamepadPoller;
import dev.evenstep.presentation.input.PadButton;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.teavm.jso.JSBody;
import org.teavm.jso.browser.Window;
import org.teavm.jso.dom.events.Event;
import org.teavm.jso.dom.events.KeyboardEvent;
import org.teavm.jso.dom.events.MouseEvent;
import org.teavm.jso.dom.html.HTMLDocument;

/** Offers each key, touch and gamepad button to the game. What the game does not take works the page. */
final class InputDevices implements GamepadPoller.Listener {
    private final GamepadPoller gamepads = new GamepadPoller();
    private final Set<Integer> heldKeys = new HashSet<>();

    /** Outside a room, one that takes nothing. */
    private GameInput input = new GameInput(new Bindings(), 1);

    private @Nullable TouchControls touch;
    private Runnable back = () -> {};
    private boolean active;

    InputDevices() {
        HTMLDocument document = HTMLDocument.current();
        document.addEventListener("keydown", (KeyboardEvent key) -> onKeyDown(key));
        document.addEventListener("keyup", (KeyboardEvent key) -> release(keyCode(key.getCode())));
        document.addEventListener("click", (Event click) -> active = true);
        document.addEventListener("touchstart", (Event touched) -> showTouchControls(true));
        // A key that is let go in another window is never reported.
        Window.current().addEventListener("blur", event -> Set.copyOf(heldKeys).forEach(this::release));
        showTouchControls(BrowserServices.isTouchScreen());
    }

    private static void showTouchControls(boolean shown) {
        Dom.toggleClass(Dom.body(), "touch", shown);
    }

    /** {@code back} is what Esc does. */
    void attach(GameInput input, TouchLayout layout, HtmlCanvas canvas, Runnable back) {
        this.input = input;
        this.back = back;
        touch = new TouchControls(input, layout);
        Dom.listen(
                Dom.get("picture"),
                "pointerdown",
                (MouseEvent at) -> input.click(canvas.unproject(at.getClientX(), at.getClientY())));
        Dom.listen(
                Dom.get("picture"),
                "mousemove",
                (MouseEvent at) -> input.movePointer(canvas.unproject(at.getClientX(), at.getClientY())));
    }

    void detach() {
        input.open(false);
        back = () -> {};
    }

    /** On a touch screen the keyboard would cover the page, so there the person decides. */
    void focusField(String id) {
        if (!BrowserServices.isTouchScreen()) {
            Dom.get(id).focus();
        }
    }

    /** Whether the person has pressed anything on the page since the last call. */
    boolean takeActivity() {
        boolean was = active;
        active = false;
        return was;
    }

    void update() {
        gamepads.poll(BrowserGamepads.read(), this);
        if (touch != null) {
            touch.update();
        }
    }

    private void onKeyDown(KeyboardEvent event) {
        int key = keyCode(event.getCode());
        if (key == Keys.ESCAPE && !event.isRepeat()) {
            active = true;
            back.run();
        } else if (event.isRepeat() && (key == Keys.ENTER || key == Keys.SPACE) && heldKeys.contains(key)) {
            // Held since the match, it would press the result's first button.
            event.preventDefault();
        } else if (!event.isCtrlKey() && !event.isMetaKey() && !event.isAltKey() && input.keyDown(key)) {
            heldKeys.add(key);
            showTouchControls(false);
            event.preventDefault();
        }
    }

    private void release(int key) {
        heldKeys.remove(key);
        input.keyUp(key);
    }

    /** From the browser's name for a key's place to libGDX's number. */
    private static int keyCode(@Nullable String code) {
        // A browser that fills in a form sends events without one.
        String name = code == null ? "" : code;
        return switch (name) {
            case "Comma" -> Keys.COMMA;
            case "Period" -> Keys.PERIOD;
            case "BracketLeft" -> Keys.LEFT_BRACKET;
            case "BracketRight" -> Keys.RIGHT_BRACKET;
            default ->
                Math.max(
                        Keys.UNKNOWN,
                        Keys.valueOf(
                                name.replace("Key", "").replace("Digit", "").replace("Arrow", "")));
        };
    }

    @Override
    public void button(int pad, PadButton button, boolean down) {
        if (input.button(pad, button, down)) {
            showTouchControls(false);
        } else if (down) {
            active = true;
            switch (button) {
                case UP, LEFT -> moveFocus(-1);
                case DOWN, RIGHT -> moveFocus(1);
                case A -> pressFocused();
                case B, START -> back.run();
                default -> {}
            }
        }
    }

    @Override
    public void stick(int pad, Vector2 tilt) {
        input.stick(pad, tilt);
    }

    @JSBody(params = "step", script = """
            var all = Array.from(document.querySelectorAll('button:enabled, summary')).filter(function(button) {
              return button.offsetParent && !button.closest('[inert], #bar, details:not([open]) div');
            });
            var next = all.at((all.indexOf(document.activeElement) + step) % all.length);
            if (next) next.focus({focusVisible: true});""")
    private static native void moveFocus(int step);

    /** With nothing in focus, the screen's main button. */
    @JSBody(script = """
            var pressed = [document.activeElement].concat(Array.from(document.querySelectorAll('.main'))).find(function(button) {
              return button.matches('button, summary') && button.offsetParent && !button.closest('[inert], #bar');
            });
            if (pressed) pressed.click();""")
    private static native void pressFocused();
}
