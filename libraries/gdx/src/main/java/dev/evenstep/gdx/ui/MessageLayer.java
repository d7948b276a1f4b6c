package dev.evenstep.gdx.ui;

import static java.util.Objects.requireNonNull;

import com.badlogic.gdx.graphics.g2d.Batch;
import com.badlogic.gdx.math.Interpolation;
import com.badlogic.gdx.scenes.scene2d.Actor;
import com.badlogic.gdx.scenes.scene2d.Touchable;
import com.badlogic.gdx.scenes.scene2d.ui.Label;
import com.badlogic.gdx.scenes.scene2d.ui.Table;
import com.badlogic.gdx.scenes.scene2d.ui.Value;
import com.badlogic.gdx.utils.Align;
import dev.evenstep.gdx.draw.Palette;
import dev.evenstep.gdx.ui.Theme.Size;
import dev.evenstep.gdx.ui.Theme.Tone;
import dev.evenstep.session.Message;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Shows one {@link Message} over a dimmed screen, and takes all its clicks. The buttons stay the same actors while the
 * words change, so that a click is not lost between its press and its release.
 */
public final class MessageLayer extends Table {
    private static final float DEAF_SECONDS = 0.8f;
    private static final float TEXT_WIDTH = 560;

    private final Widgets ui;
    private final FocusNavigator navigator;
    private @Nullable Message message;
    private float age;
    private boolean aside;

    public MessageLayer(Widgets ui) {
        this.ui = ui;
        navigator = new FocusNavigator(ui, this);

        setTouchable(Touchable.enabled);
        setVisible(false);
    }

    public FocusNavigator navigator() {
        return navigator;
    }

    /** Whether keys are to be ignored just now. */
    public boolean isDeaf() {
        return message != null && message.kind() == Message.Kind.SUDDEN && age < DEAF_SECONDS;
    }

    /** Puts the message at the bottom, in small, and dims nothing. */
    public void keepAside(boolean next) {
        if (next != aside) {
            aside = next;
            align(aside ? Align.bottom : Align.center).padBottom(aside ? 8 : 0);
            rebuild();
        }
    }

    /** Call it each frame. */
    public void show(Optional<Message> next) {
        Message before = message;
        message = next.orElse(null);
        setVisible(message != null);
        if (message == null) {
            clearChildren();
            navigator.release();
        } else if (before == null || !before.hasWidgetsOf(message)) {
            if (before == null || before.kind() != message.kind()) {
                age = 0;
            }
            rebuild();
        }
    }

    /** For when the fonts have changed. */
    public void rebuild() {
        clearChildren();
        if (message == null) {
            return;
        }
        Table panel = aside ? ui.panel().pad(12, 40, 14, 40) : ui.panel().pad(30, 40, 32, 40);
        panel.add(Widgets.centred(
                        ui.paragraph(() -> words(Message::title), aside ? Size.BODY : Size.HEADING, Tone.TEXT)))
                .minWidth(TEXT_WIDTH)
                .fillX()
                .row();
        panel.add(RankingTable.build(ui, message.ranking())).row();
        Label text =
                Widgets.centred(ui.paragraph(() -> words(Message::text), aside ? Size.SMALL : Size.BODY, Tone.DIM));
        panel.add(text)
                .height(new Value() {
                    @Override
                    public float get(Actor context) {
                        return text.getText().isEmpty() ? 0 : text.getPrefHeight();
                    }
                })
                .fillX()
                .pad(aside ? 4 : 10, 0, aside ? 10 : 24, 0)
                .row();
        panel.add(Widgets.buttons(IntStream.range(0, message.choices().size())
                .mapToObj(this::button)
                .toArray(Control[]::new)));
        add(panel);
        navigator.settle("");
    }

    private String words(Function<Message, String> part) {
        return message == null ? "" : part.apply(message);
    }

    private Control button(int index) {
        Message shown = requireNonNull(message);
        String label = shown.choices().get(index).label();
        Runnable action =
                () -> requireNonNull(message).choices().get(index).action().run();
        return index == 0 && shown.kind() != Message.Kind.PASSING
                ? ui.mainButton(() -> label, action)
                : ui.button(label, action);
    }

    @Override
    public void act(float seconds) {
        super.act(seconds);
        age += seconds;
        getColor().a = Interpolation.pow2Out.apply(Math.min(1, age / 0.18f));
    }

    @Override
    protected void drawBackground(Batch batch, float parentAlpha, float x, float y) {
        ui.canvas.rect(
                x, y, getWidth(), getHeight(), Palette.fade(ui.colour(Tone.WELL), aside ? 0 : 0.66f * getColor().a));
        Actor panel = getChild(0);
        ui.canvas.box(
                panel.getX() - 2,
                panel.getY() - 2,
                panel.getWidth() + 4,
                panel.getHeight() + 4,
                18,
                Palette.fade(ui.colour(Tone.LINE), getColor().a));
    }
}
