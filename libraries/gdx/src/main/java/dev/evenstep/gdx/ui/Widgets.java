package dev.evenstep.gdx.ui;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.g2d.Batch;
import com.badlogic.gdx.math.Rectangle;
import com.badlogic.gdx.scenes.scene2d.InputEvent;
import com.badlogic.gdx.scenes.scene2d.Touchable;
import com.badlogic.gdx.scenes.scene2d.actions.Actions;
import com.badlogic.gdx.scenes.scene2d.ui.Label;
import com.badlogic.gdx.scenes.scene2d.ui.ScrollPane;
import com.badlogic.gdx.scenes.scene2d.ui.Table;
import com.badlogic.gdx.scenes.scene2d.ui.TextButton.TextButtonStyle;
import com.badlogic.gdx.scenes.scene2d.ui.Widget;
import com.badlogic.gdx.scenes.scene2d.utils.ClickListener;
import com.badlogic.gdx.utils.Align;
import dev.evenstep.gdx.draw.GdxCanvas;
import dev.evenstep.gdx.draw.Painter;
import dev.evenstep.gdx.ui.Theme.Size;
import dev.evenstep.gdx.ui.Theme.Tone;
import dev.evenstep.session.MenuSound;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Makes widgets in the theme's style. Text is given as a supplier and read each frame, so a screen follows its model. */
public final class Widgets {
    /** The height of a button or a row. */
    public static final float ROW = 46;

    public static final float GAP = 8;

    final GdxCanvas canvas;
    private final Consumer<MenuSound> sounds;
    private Theme theme;

    public Widgets(GdxCanvas canvas, Theme theme, Consumer<MenuSound> sounds) {
        this.canvas = canvas;
        this.theme = theme;
        this.sounds = sounds;
    }

    public Theme theme() {
        return theme;
    }

    /** For the widgets that are made from now on. */
    public void theme(Theme next) {
        theme = next;
    }

    public Color colour(Tone tone) {
        return theme.colour(tone);
    }

    public void play(MenuSound sound) {
        sounds.accept(sound);
    }

    public Label label(String text, Size size, Tone tone) {
        return label(text, size, colour(tone));
    }

    public Label label(String text, Size size, Color colour) {
        var label = new Label(theme.printable(text, size), new Label.LabelStyle(theme.font(size), Color.WHITE));
        label.setColor(colour);
        if (theme.stretch(size) != 1) {
            label.setFontScale(theme.stretch(size) * theme.font(size).getScaleX());
        }
        return label;
    }

    public Label label(Supplier<String> text, Size size, Tone tone) {
        Label label = label(text.get(), size, tone);
        return eachFrame(label, () -> label.setText(theme.printable(text.get(), size)));
    }

    /** Has a label's colour follow its model too. */
    public Label tinted(Label label, Supplier<Tone> tone) {
        return eachFrame(label, () -> label.setColor(colour(tone.get())));
    }

    private static Label eachFrame(Label label, Runnable update) {
        update.run();
        label.addAction(Actions.forever(Actions.run(update)));
        return label;
    }

    /** One line, cut short to the width that its cell gives it. */
    public Label line(Supplier<String> text, Size size, Tone tone) {
        Label label = label(text, size, tone);
        label.setEllipsis(theme.printable("…", size));
        return label;
    }

    /** As many lines as it needs in the width that its cell gives it. */
    public Label paragraph(Supplier<String> text, Size size, Tone tone) {
        Label label = label(text, size, tone);
        label.setWrap(true);
        return label;
    }

    public static Label centred(Label label) {
        label.setAlignment(Align.center);
        return label;
    }

    /** Makes a table answer the mouse alone. Unlike a {@link Control}, it never has the focus. */
    public static Table onClick(Table table, Runnable action) {
        table.setTouchable(Touchable.enabled);
        table.addListener(new ClickListener() {
            @Override
            public void clicked(InputEvent event, float x, float y) {
                action.run();
            }
        });
        return table;
    }

    public Control button(String text, Runnable action) {
        return button(() -> text, action);
    }

    public Control button(Supplier<String> text, Runnable action) {
        return button(text, theme.button(), action);
    }

    /** The button that a screen is there for. */
    public Control mainButton(Supplier<String> text, Runnable action) {
        return button(text, theme.mainButton(), action).preferIf(true);
    }

    private Control button(Supplier<String> text, TextButtonStyle style, Runnable action) {
        var button = new Control(this, text.get(), style, action);
        Label label = label(text, Size.BODY, Tone.TEXT);
        label.setStyle(new Label.LabelStyle(style.font, Color.WHITE));
        label.setColor(style.fontColor == null ? Color.WHITE : style.fontColor);
        button.add(label);
        return button;
    }

    /** An empty row of a list, which can be pressed. */
    public Control row(String name, Runnable action) {
        return new Control(this, name, theme.row(), action);
    }

    /** A table whose cells are rows of the usual height, one under another. */
    public static Table column() {
        var table = new Table().top();
        table.defaults().growX().minWidth(0).height(ROW).spaceBottom(GAP);
        return table;
    }

    /** Buttons side by side. */
    public static Table buttons(Control... buttons) {
        var table = new Table();
        table.defaults().height(ROW).minWidth(150).spaceRight(12);
        table.add(buttons);
        return table;
    }

    public Table panel() {
        return new Table().background(theme.panel()).pad(20);
    }

    /** An empty table on a box of one colour. */
    public Table box(Tone tone, float radius) {
        return new Table().background(theme.box(tone, radius, 0));
    }

    public ScrollPane scrolling(Table content) {
        var pane = new ScrollPane(content.padRight(6), theme.scrollPane());
        pane.setScrollingDisabled(true, false);
        pane.setFadeScrollBars(false);
        pane.setOverscroll(false, false);
        return pane;
    }

    /** A widget that is drawn with the canvas, and takes no clicks. */
    public Widget picture(Painter painter) {
        var picture = new Widget() {
            @Override
            public void draw(Batch batch, float parentAlpha) {
                canvas.drawOn(
                        batch, () -> painter.paint(canvas, new Rectangle(getX(), getY(), getWidth(), getHeight())));
            }
        };
        picture.setTouchable(Touchable.disabled);
        return picture;
    }
}
