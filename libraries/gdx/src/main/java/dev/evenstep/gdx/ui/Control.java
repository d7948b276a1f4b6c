package dev.evenstep.gdx.ui;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.g2d.Batch;
import com.badlogic.gdx.math.MathUtils;
import com.badlogic.gdx.scenes.scene2d.InputEvent;
import com.badlogic.gdx.scenes.scene2d.Touchable;
import com.badlogic.gdx.scenes.scene2d.ui.Button;
import com.badlogic.gdx.scenes.scene2d.ui.Table;
import com.badlogic.gdx.scenes.scene2d.utils.ClickListener;
import com.badlogic.gdx.scenes.scene2d.utils.Drawable;
import dev.evenstep.gdx.draw.Palette;
import dev.evenstep.gdx.ui.Theme.Tone;
import dev.evenstep.session.MenuSound;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Something that can have the focus and be pressed: a button, or a row of a list. Its name identifies it across rebuilds. */
public class Control extends Table {

    private static final float GLOW_PER_SECOND = 9;

    protected final Widgets ui;

    private final Button.ButtonStyle style;
    private final Runnable action;
    private final ClickListener clicks = new ClickListener() {
        @Override
        public void clicked(InputEvent event, float x, float y) {
            if (isEnabled()) {
                click(x);
            }
        }
    };
    private BooleanSupplier enabled = () -> true;

    private boolean preferred;
    private boolean focused;
    private float glow;

    /** A row of a list or a form. */
    protected Control(Widgets ui, String name, Runnable action) {
        this(ui, name, ui.theme().row(), action);
    }

    Control(Widgets ui, String name, Button.ButtonStyle style, Runnable action) {
        this.style = style;
        this.ui = ui;
        this.action = action;
        setName(name);
        setTouchable(Touchable.enabled);
        addListener(clicks);
        pad(0, 18, 0, 18);
    }

    public Control enabledIf(BooleanSupplier condition) {
        enabled = condition;
        return this;
    }

    /** Gives it the focus when its screen opens. */
    public Control preferIf(boolean condition) {
        preferred = condition;
        return this;
    }

    boolean isPreferred() {
        return preferred;
    }

    boolean isEnabled() {
        return enabled.getAsBoolean();
    }

    void focus(boolean has) {
        focused = has;
    }

    protected void press() {
        ui.play(MenuSound.CONFIRM);
        action.run();
    }

    protected void click(float x) {
        press();
    }

    /** Left or right was pressed. Returns false to let the focus move instead. */
    protected boolean step(int steps) {
        return false;
    }

    /** How faint it is while it cannot be used. */
    float disabledAlpha() {
        return 0.35f;
    }

    @Override
    public void act(float seconds) {
        super.act(seconds);
        glow = MathUtils.clamp(glow + (focused ? seconds : -seconds) * GLOW_PER_SECOND, 0, 1);
    }

    @Override
    public void draw(Batch batch, float parentAlpha) {
        super.draw(batch, parentAlpha * (isEnabled() ? 1 : disabledAlpha()));
    }

    @Override
    protected void drawBackground(Batch batch, float alpha, float x, float y) {
        Drawable background = background();
        if (background != null) {
            batch.setColor(1, 1, 1, alpha);
            background.draw(batch, x, y, getWidth(), getHeight());
        }
        if (glow > 0) {
            // The main button may well have the accent's colour itself.
            boolean isMain = style.equals(ui.theme().mainButton())
                    && !style.equals(ui.theme().button());
            Color edge = Palette.fade(ui.colour(isMain ? Tone.TEXT : Tone.ACCENT), alpha * glow);
            ui.canvas.drawOn(
                    batch,
                    () -> ui.canvas.outline(
                            x, y, getWidth(), getHeight(), ui.theme().focusRadius(style), 2.5f, edge));
        }
    }

    /** A style need not have a drawable for every state. */
    private @Nullable Drawable background() {
        if (!isEnabled()) {
            return style.up;
        } else if (clicks.isPressed() && style.down != null) {
            return style.down;
        } else if (focused && style.focused != null) {
            return style.focused;
        }
        return clicks.isOver() && style.over != null ? style.over : style.up;
    }
}
