package dev.evenstep.desktop.ui;

import com.badlogic.gdx.scenes.scene2d.ui.Label;
import com.badlogic.gdx.scenes.scene2d.utils.UIUtils;
import dev.evenstep.presentation.draw.Palette;
import dev.evenstep.presentation.sound.Sounds;
import java.util.function.IntConsumer;
import java.util.function.Supplier;

/** A titled value that is stepped through with left and right, or with its two arrows. Shift takes ten steps. */
public final class Chooser extends Control {
    private static final float VALUE_WIDTH = 170;
    private static final float ARROW_WIDTH = 36;

    private final IntConsumer change;

    public Chooser(Widgets ui, String title, Supplier<String> value, IntConsumer change) {
        super(ui, title, () -> change.accept(1));
        this.change = change;
        fill(Palette.PANEL);
        padRight(4);
        add(ui.label(title, Widgets.BODY, Palette.DIM)).growX();
        add(arrow("‹")).width(ARROW_WIDTH);
        add(Widgets.centred(ui.line(value, Widgets.BODY, Palette.TEXT))).width(VALUE_WIDTH);
        add(arrow("›")).width(ARROW_WIDTH);
    }

    private Label arrow(String text) {
        return Widgets.centred(ui.label(() -> isEnabled() ? text : "", 28, Palette.ACCENT));
    }

    @Override
    protected void click(float x) {
        step(x < getWidth() - ARROW_WIDTH - VALUE_WIDTH * 0.75f ? -1 : 1);
    }

    @Override
    protected boolean step(int steps) {
        ui.play(Sounds.Ui.MOVE);
        change.accept(UIUtils.shift() ? 10 * steps : steps);
        return true;
    }

    /** Those who may not change it still need to read it. */
    @Override
    float disabledAlpha() {
        return 1;
    }
}
