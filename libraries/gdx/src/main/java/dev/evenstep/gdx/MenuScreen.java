package dev.evenstep.gdx;

import com.badlogic.gdx.InputAdapter;
import com.badlogic.gdx.InputProcessor;
import com.badlogic.gdx.Screen;
import com.badlogic.gdx.scenes.scene2d.Actor;
import com.badlogic.gdx.scenes.scene2d.ui.ScrollPane;
import com.badlogic.gdx.scenes.scene2d.ui.Table;
import dev.evenstep.gdx.ui.Control;
import dev.evenstep.gdx.ui.Theme.Size;
import dev.evenstep.gdx.ui.Theme.Tone;
import dev.evenstep.gdx.ui.Widgets;
import dev.evenstep.session.Message;
import dev.evenstep.session.Phrase;
import java.util.List;
import java.util.Optional;

/** One of the {@link Screens}. Extend it for a screen of your own that looks and is worked like them. It is shown once. */
public abstract class MenuScreen implements Screen {
    /** The name of a screen's scrolling list, which gets the wheel and keeps its place when the screen is rebuilt. */
    static final String LIST = "list";

    /** How wide a screen's content is, of at least 1280 units. */
    protected static final float CONTENT_WIDTH = 1160;

    private static final InputProcessor NO_INPUT = new InputAdapter();

    protected final Screens screens;
    protected final Widgets ui;

    protected MenuScreen(Screens screens) {
        this.screens = screens;
        ui = screens.widgets();
    }

    /** For the heading and the window's title. */
    protected abstract String title();

    /** Fills an empty table the size of the window. It is called again when the size or the {@link #shape} changes. */
    protected abstract void build(Table root);

    /** Esc was pressed. */
    protected abstract void back();

    /** A value that changes whenever the screen needs other widgets. Text that changes needs none. */
    protected Object shape() {
        return "";
    }

    /** It has just been shown. */
    protected void opened() {}

    /** Called each frame, also while the window is minimised. */
    protected void update(float seconds) {}

    protected void drawBehind(float seconds) {
        screens.drawBackdrop(seconds);
    }

    /** What to say over the screen just now. */
    protected Optional<Message> message() {
        return Optional.empty();
    }

    /** How much of the window, at its right, a message must leave within reach. */
    float uncoveredWidth() {
        return 0;
    }

    /** Whether a message is to stand at the bottom, and leave what is behind it undimmed. */
    boolean keepsMessageAside() {
        return false;
    }

    /** What sees each key, touch and click before the menus do. */
    protected InputProcessor input() {
        return NO_INPUT;
    }

    /** Returns whether it has a use of its own for a key that would otherwise work the menus. A gamepad's come this way too. */
    protected boolean menuKey(int key) {
        return false;
    }

    /** The window lost the focus. */
    protected void unattended() {}

    /** Lets go of all but graphics, which {@link #dispose} then frees. After a crash there is no window, and only this is called. */
    protected void close() {}

    @Override
    public void dispose() {}

    @Override
    public final void show() {
        screens.stage.attach(this);
    }

    @Override
    public final void hide() {
        screens.stage.detach(this);
    }

    final boolean isShowing() {
        return screens.current().filter(this::equals).isPresent();
    }

    @Override
    public final void render(float seconds) {
        screens.stage.render(seconds);
    }

    @Override
    public void resize(int width, int height) {
        screens.stage.resize(width, height);
    }

    @Override
    public final void pause() {
        screens.stage.minimised(true);
        unattended();
    }

    @Override
    public final void resume() {
        screens.stage.minimised(false);
    }

    /** The usual layout: the title, a body, and a row with a way back at the left and {@code actions} at the right. */
    protected final void layOut(Table root, Actor body, Control... actions) {
        layOut(
                root,
                ui.label(title(), Size.HEADING, Tone.TEXT),
                body,
                ui.button(Phrase.BACK.text(), this::back),
                actions);
    }

    static void layOut(Table root, Actor heading, Actor body, Control back, Control... actions) {
        var foot = new Table();
        foot.add(Widgets.buttons(back)).expandX().left();
        foot.add(Widgets.buttons(actions));
        root.defaults().width(CONTENT_WIDTH);
        root.add(heading).height(76).row();
        root.add(body).height(510).pad(10, 0, 18, 0).row();
        root.add(foot);
    }

    final ScrollPane list(Table rows) {
        ScrollPane pane = ui.scrolling(rows);
        pane.setName(LIST);
        return pane;
    }

    /** Fills a row of a list with texts, in columns of these widths. */
    final <T extends Table> T columns(T row, Tone tone, List<Integer> widths, String... texts) {
        row.pad(0, 18, 0, 18).left();
        for (int i = 0; i < texts.length; i++) {
            String text = texts[i];
            row.add(ui.line(() -> text, Size.BODY, tone)).width(widths.get(i)).padRight(16);
        }
        return row;
    }
}
