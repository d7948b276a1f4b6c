package dev.evenstep.desktop.ui;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.g2d.Batch;
import com.badlogic.gdx.math.Rectangle;
import com.badlogic.gdx.scenes.scene2d.actions.Actions;
import com.badlogic.gdx.scenes.scene2d.ui.Label;
import com.badlogic.gdx.scenes.scene2d.ui.ScrollPane;
import com.badlogic.gdx.scenes.scene2d.ui.Table;
import com.badlogic.gdx.scenes.scene2d.ui.Widget;
import com.badlogic.gdx.scenes.scene2d.utils.BaseDrawable;
import com.badlogic.gdx.scenes.scene2d.utils.Drawable;
import com.badlogic.gdx.utils.Align;
import dev.evenstep.desktop.draw.GdxCanvas;
import dev.evenstep.presentation.draw.Palette;
import dev.evenstep.presentation.sound.Sounds;
import java.util.function.Supplier;

/** Makes widgets in the window's style. Text is given as a supplier and read each frame, so a screen follows its model. */
public final class Widgets {
    public static final float SMALL = 15;
    public static final float BODY = 19;
    public static final float HEADING = 36;
    /** The height of a button or a row. */
    public static final float ROW = 46;

    public static final float GAP = 8;

    final GdxCanvas canvas;

    private final Sounds sounds;

    /** Draws with the canvas, in a widget's place. */
    @FunctionalInterface
    public interface Painter {
        void paint(GdxCanvas canvas, Rectangle area);
    }

    public Widgets(GdxCanvas canvas, Sounds sounds) {
        this.canvas = canvas;
        this.sounds = sounds;
    }

    public void play(Sounds.Ui sound) {
        sounds.play(sound);
    }

    public Label label(String text, float size, Color colour) {
        return new Label(text, new Label.LabelStyle(canvas.font(size), colour));
    }

    public Label label(Supplier<String> text, float size, Color colour) {
        Label label = label(text.get(), size, colour);
        label.addAction(Actions.forever(Actions.run(() -> label.setText(text.get()))));
        return label;
    }

    /** One line, cut short to the width that its cell gives it. */
    public Label line(Supplier<String> text, float size, Color colour) {
        Label label = label(text, size, colour);
        label.setEllipsis("…");
        return label;
    }

    /** As many lines as it needs in the width that its cell gives it. */
    public Label paragraph(Supplier<String> text, float size, Color colour) {
        Label label = label(text, size, colour);
        label.setWrap(true);
        return label;
    }

    public static Label centred(Label label) {
        label.setAlignment(Align.center);
        return label;
    }

    public Control button(String text, Runnable action) {
        return button(() -> text, action);
    }

    public Control button(Supplier<String> text, Runnable action) {
        return button(text, Palette.TEXT, action);
    }

    /** The button that a screen is there for. */
    public Control mainButton(Supplier<String> text, Runnable action) {
        return button(text, Palette.WELL, action).fill(Palette.ACCENT).preferIf(true);
    }

    private Control button(Supplier<String> text, Color colour, Runnable action) {
        var button = new Control(this, text.get(), action);
        button.add(label(text, BODY, colour));
        return button;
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
        return new Table().background(box(Palette.PANEL, 16, 0)).pad(20);
    }

    public ScrollPane scrolling(Table content) {
        var style = new ScrollPane.ScrollPaneStyle();
        style.vScrollKnob = box(Palette.LINE, 3, 6);
        var pane = new ScrollPane(content.padRight(6), style);
        pane.setScrollingDisabled(true, false);
        pane.setFadeScrollBars(false);
        pane.setOverscroll(false, false);
        return pane;
    }

    public Drawable box(Color colour, float radius, float minWidth) {
        var box = new BaseDrawable() {
            @Override
            public void draw(Batch batch, float x, float y, float width, float height) {
                canvas.box(x, y, width, height, radius, Palette.fade(colour, batch.getColor().a));
            }
        };
        box.setMinWidth(minWidth);
        return box;
    }

    public Widget picture(Painter painter) {
        return new Widget() {
            @Override
            public void draw(Batch batch, float parentAlpha) {
                painter.paint(canvas, new Rectangle(getX(), getY(), getWidth(), getHeight()));
            }
        };
    }
}
