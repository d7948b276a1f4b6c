package dev.evenstep.gdx.ui;

import com.badlogic.gdx.scenes.scene2d.ui.Widget;
import com.badlogic.gdx.scenes.scene2d.utils.UIUtils;
import dev.evenstep.gdx.ui.Theme.Size;
import dev.evenstep.gdx.ui.Theme.Tone;
import dev.evenstep.session.MenuSound;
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

        padRight(4);
        add(ui.label(title, Size.BODY, Tone.DIM)).growX();
        add(arrow(180)).width(ARROW_WIDTH).growY();
        add(Widgets.centred(ui.line(value, Size.BODY, Tone.TEXT))).width(VALUE_WIDTH);
        add(arrow(0)).width(ARROW_WIDTH).growY();
    }

    private Widget arrow(float degrees) {
        return ui.picture((canvas, area) -> {
            if (isEnabled()) {
                canvas.arrowHead(area.x + area.width / 2, area.y + area.height / 2, 6, degrees, ui.colour(Tone.ACCENT));
            }
        });
    }

    @Override
    protected void click(float x) {
        step(x < getWidth() - ARROW_WIDTH - VALUE_WIDTH * 0.75f ? -1 : 1);
    }

    @Override
    protected boolean step(int steps) {
        ui.play(MenuSound.MOVE);
        change.accept(UIUtils.shift() ? 10 * steps : steps);
        return true;
    }

    /** Those who may not change it still need to read it. */
    @Override
    float disabledAlpha() {
        return 1;
    }
}
