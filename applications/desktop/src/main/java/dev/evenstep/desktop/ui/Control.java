package dev.evenstep.desktop.ui;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.g2d.Batch;
import com.badlogic.gdx.math.MathUtils;
import com.badlogic.gdx.scenes.scene2d.InputEvent;
import com.badlogic.gdx.scenes.scene2d.Touchable;
import com.badlogic.gdx.scenes.scene2d.ui.Table;
import com.badlogic.gdx.scenes.scene2d.utils.ClickListener;
import dev.evenstep.presentation.draw.Palette;
import dev.evenstep.presentation.sound.Sounds;
import java.util.function.BooleanSupplier;

/** Something that can have the focus and be pressed: a button, or a row of a list. Its name identifies it across rebuilds. */
public class Control extends Table {
    static final float RADIUS = 10;

    private static final float GLOW_PER_SECOND = 9;

    protected final Widgets ui;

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
    private Color fill = Palette.RAISED;
    private boolean preferred;
    private boolean focused;
    private float glow;

    public Control(Widgets ui, String name, Runnable action) {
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

    public Control fill(Color colour) {
        fill = colour;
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
        ui.play(Sounds.Ui.CONFIRM);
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
        float touch = !isEnabled() ? 0 : clicks.isPressed() ? 0.2f : clicks.isOver() ? 0.1f : 0;
        Color colour = Palette.mix(fill, Palette.ACCENT, touch + 0.14f * glow);
        ui.canvas.box(x, y, getWidth(), getHeight(), RADIUS, Palette.fade(colour, alpha));
        if (glow > 0) {
            Color edge = fill.equals(Palette.ACCENT) ? Palette.TEXT : Palette.ACCENT;
            ui.canvas.outline(x, y, getWidth(), getHeight(), RADIUS, 2.5f, Palette.fade(edge, alpha * glow));
        }
    }
}
