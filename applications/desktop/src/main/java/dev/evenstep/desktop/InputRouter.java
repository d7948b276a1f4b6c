package dev.evenstep.desktop;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Input.Keys;
import com.badlogic.gdx.InputAdapter;
import com.badlogic.gdx.math.Vector2;
import dev.evenstep.desktop.draw.GdxCanvas;
import dev.evenstep.desktop.ui.FocusNavigator;
import dev.evenstep.desktop.ui.MessageLayer;
import dev.evenstep.presentation.input.GamepadPoller;
import dev.evenstep.presentation.input.PadButton;
import dev.evenstep.presentation.sound.Sounds;
import java.util.List;
import java.util.Map;

/** Offers each key and button to the page, and then to the menus, to which a gamepad is arrows, Enter and Esc. */
final class InputRouter extends InputAdapter implements GamepadPoller.Listener {
    private static final Map<PadButton, Integer> MENU_KEYS = Map.of(
            PadButton.UP, Keys.UP,
            PadButton.DOWN, Keys.DOWN,
            PadButton.LEFT, Keys.LEFT,
            PadButton.RIGHT, Keys.RIGHT,
            PadButton.A, Keys.ENTER,
            PadButton.B, Keys.ESCAPE,
            PadButton.START, Keys.ESCAPE);

    private final App app;
    private final FocusNavigator pageNavigator;
    private final MessageLayer messages;
    private final GdxGamepads gamepads = new GdxGamepads();
    private final GamepadPoller poller = new GamepadPoller();

    InputRouter(App app, FocusNavigator pageNavigator, MessageLayer messages) {
        this.app = app;
        this.pageNavigator = pageNavigator;
        this.messages = messages;
    }

    void update(float seconds, boolean focused) {
        // The system reports a pad to every window, so one without the focus takes it as released.
        poller.poll(focused ? gamepads.read() : List.of(), this);
        navigator().update(seconds);
    }

    private FocusNavigator navigator() {
        return messages.isVisible() ? messages.navigator() : pageNavigator;
    }

    static void toggleFullScreen() {
        if (Gdx.graphics.isFullscreen()) {
            Gdx.graphics.setWindowedMode(GdxCanvas.WIDTH, GdxCanvas.HEIGHT);
        } else {
            Gdx.graphics.setFullscreenMode(Gdx.graphics.getDisplayMode());
        }
    }

    @Override
    public boolean keyDown(int key) {
        if (key == Keys.F11) {
            toggleFullScreen();
            return true;
        }
        boolean movesCursor = navigator().isTyping() && (key == Keys.LEFT || key == Keys.RIGHT);
        return !movesCursor && (app.page().keyDown(key) || menuKey(key));
    }

    private boolean menuKey(int key) {
        if (messages.isDeaf()) {
            return true;
        } else if (key == Keys.ESCAPE) {
            app.ui.play(Sounds.Ui.BACK);
            app.back();
            return true;
        }
        return navigator().keyDown(key) || messages.isVisible();
    }

    @Override
    public boolean keyUp(int key) {
        app.page().keyUp(key);
        menuKeyUp(key);
        return false;
    }

    private void menuKeyUp(int key) {
        pageNavigator.keyUp(key);
        messages.navigator().keyUp(key);
    }

    /** Nothing is typed into a field that a message covers, nor by the Tab that leads into one. */
    @Override
    public boolean keyTyped(char character) {
        return messages.isVisible() || character == '\t';
    }

    @Override
    public boolean touchDown(int x, int y, int pointer, int button) {
        return (!messages.isVisible() && app.page().touchDown(x, y, pointer, button))
                || navigator().touchDown(x, y, pointer, button);
    }

    @Override
    public void button(int pad, PadButton button, boolean down) {
        int key = MENU_KEYS.getOrDefault(button, Keys.UNKNOWN);
        boolean taken = app.page().button(pad, button, down);
        if (!down) {
            menuKeyUp(key);
        } else if (!taken) {
            menuKey(key);
        }
    }

    @Override
    public void stick(int pad, Vector2 tilt) {
        app.page().stick(pad, tilt);
    }
}
