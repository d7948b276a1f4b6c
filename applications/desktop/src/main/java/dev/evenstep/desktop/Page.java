package dev.evenstep.desktop;

import com.badlogic.gdx.InputAdapter;
import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.scenes.scene2d.Actor;
import com.badlogic.gdx.scenes.scene2d.ui.ScrollPane;
import com.badlogic.gdx.scenes.scene2d.ui.Table;
import dev.evenstep.desktop.ui.Control;
import dev.evenstep.desktop.ui.Widgets;
import dev.evenstep.presentation.Message;
import dev.evenstep.presentation.draw.Palette;
import dev.evenstep.presentation.input.PadButton;
import java.util.List;
import java.util.Optional;

/** One screen. It sees each key before the menus do. */
abstract class Page extends InputAdapter {
    /** The name of a page's scrolling list, which gets the wheel and keeps its place when the page is rebuilt. */
    static final String LIST = "list";

    static final float CONTENT_WIDTH = 1160;

    final App app;
    final Widgets ui;

    Page(App app) {
        this.app = app;
        ui = app.ui;
    }

    abstract String title();

    /** Fills an empty table the size of the window. It is called again when the size or the {@link #shape} changes. */
    abstract void build(Table root);

    /** Esc was pressed. */
    abstract void back();

    /** A value that changes whenever the page needs other widgets. Text that changes needs none. */
    Object shape() {
        return "";
    }

    /** Called each frame, also while the window is minimised. */
    void update(float seconds) {}

    void drawBehind(float seconds) {
        app.backdrop.draw(app.canvas, seconds);
    }

    /** What to say over the page just now. */
    Optional<Message> message() {
        return Optional.empty();
    }

    /** Returns whether the page took the button, which otherwise works the menus. */
    boolean button(int pad, PadButton button, boolean down) {
        return false;
    }

    void stick(int pad, Vector2 tilt) {}

    /** The window lost the focus. */
    void unattended() {}

    void close() {}

    /** The usual layout: the title, a body, and a row with a way back at the left and {@code actions} at the right. */
    final void frame(Table root, Actor body, Control... actions) {
        frame(root, ui.label(title(), Widgets.HEADING, Palette.TEXT), body, ui.button("Back", this::back), actions);
    }

    static void frame(Table root, Actor heading, Actor body, Control back, Control... actions) {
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
    final <T extends Table> T columns(T row, Color colour, List<Integer> widths, String... texts) {
        row.pad(0, 18, 0, 18).left();
        for (int i = 0; i < texts.length; i++) {
            String text = texts[i];
            row.add(ui.line(() -> text, Widgets.BODY, colour))
                    .width(widths.get(i))
                    .padRight(16);
        }
        return row;
    }
}
