package dev.evenstep.gdx;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Input.Keys;
import com.badlogic.gdx.InputAdapter;
import com.badlogic.gdx.InputProcessor;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.scenes.scene2d.Stage;
import dev.evenstep.gdx.ui.FocusNavigator;
import dev.evenstep.gdx.ui.MessageLayer;
import dev.evenstep.session.MenuSound;

/** Offers each key, touch and click to the screen, and then to the menus. What neither takes goes on to the stage. */
final class InputRouter implements InputProcessor {
    private static final InputProcessor NO_SCREEN = new InputAdapter();

    private final ScreenStage screenStage;
    private final Stage stage;
    private final FocusNavigator screenNavigator;
    private final MessageLayer messages;

    InputRouter(ScreenStage screenStage, Stage stage, FocusNavigator screenNavigator, MessageLayer messages) {
        this.screenStage = screenStage;
        this.stage = stage;
        this.screenNavigator = screenNavigator;
        this.messages = messages;
    }

    void update(float seconds) {
        navigator().update(seconds);
    }

    private FocusNavigator navigator() {
        return messages.isVisible() ? messages.navigator() : screenNavigator;
    }

    private InputProcessor screen() {
        return screenStage.current().map(MenuScreen::input).orElse(NO_SCREEN);
    }

    @Override
    public boolean keyDown(int key) {
        if (key == Keys.F11) {
            FullScreen.toggle();
            return true;
        }
        boolean movesCursor = navigator().isTyping() && (key == Keys.LEFT || key == Keys.RIGHT);
        return !movesCursor && (screen().keyDown(key) || menuKey(key, true));
    }

    /** Returns whether the menus took the key. */
    boolean menuKey(int key, boolean down) {
        if (!down) {
            screenNavigator.keyUp(key);
            messages.navigator().keyUp(key);
            return false;
        } else if (messages.isDeaf()) {
            return true;
        } else if (key == Keys.ESCAPE || key == Keys.BACK) {
            screenStage.widgets().play(MenuSound.BACK);
            screenStage.back();
            return true;
        }
        boolean isScreensOwn = !messages.isVisible()
                && screenStage.current().filter(screen -> screen.menuKey(key)).isPresent();
        return isScreensOwn || navigator().keyDown(key) || messages.isVisible();
    }

    @Override
    public boolean keyUp(int key) {
        screen().keyUp(key);
        return menuKey(key, false);
    }

    /** Nothing is typed into a field that a message covers, nor by the Tab that leads into one. */
    @Override
    public boolean keyTyped(char character) {
        return messages.isVisible() || screen().keyTyped(character) || character == '\t';
    }

    @Override
    public boolean touchDown(int x, int y, int pointer, int button) {
        return (!isOverWidget(x, y) && screen().touchDown(x, y, pointer, button))
                || navigator().touchDown(x, y, pointer, button);
    }

    private boolean isOverWidget(int x, int y) {
        Vector2 at = stage.screenToStageCoordinates(new Vector2(x, y));
        return stage.hit(at.x, at.y, true) != null;
    }

    @Override
    public boolean touchUp(int x, int y, int pointer, int button) {
        screen().touchUp(x, y, pointer, button);
        return false;
    }

    @Override
    public boolean touchCancelled(int x, int y, int pointer, int button) {
        screen().touchCancelled(x, y, pointer, button);
        return false;
    }

    @Override
    public boolean touchDragged(int x, int y, int pointer) {
        screen().touchDragged(x, y, pointer);
        return false;
    }

    @Override
    public boolean mouseMoved(int x, int y) {
        screen().mouseMoved(x, y);
        return false;
    }

    @Override
    public boolean scrolled(float x, float y) {
        return !isOverWidget(Gdx.input.getX(), Gdx.input.getY()) && screen().scrolled(x, y);
    }
}
