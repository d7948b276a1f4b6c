package dev.evenstep.gdx.ui;

import com.badlogic.gdx.Input.Keys;
import com.badlogic.gdx.InputAdapter;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.scenes.scene2d.Actor;
import com.badlogic.gdx.scenes.scene2d.Group;
import com.badlogic.gdx.scenes.scene2d.ui.ScrollPane;
import com.badlogic.gdx.scenes.scene2d.utils.UIUtils;
import dev.evenstep.session.ChoiceCycle;
import dev.evenstep.session.MenuSound;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Moves the focus among the {@link Control}s of one layer, for the keyboard and the gamepads, and presses the one that has it. */
public final class FocusNavigator extends InputAdapter {
    private static final float REPEAT_AFTER_SECONDS = 0.35f;
    private static final float REPEAT_EVERY_SECONDS = 0.06f;
    private static final Map<Integer, Vector2> DIRECTIONS = Map.of(
            Keys.UP,
            new Vector2(0, 1),
            Keys.DOWN,
            new Vector2(0, -1),
            Keys.LEFT,
            new Vector2(-1, 0),
            Keys.RIGHT,
            new Vector2(1, 0));

    private final Widgets ui;
    private final Group layer;
    private @Nullable Control focus;
    private int heldKey;
    private float untilRepeat;

    public FocusNavigator(Widgets ui, Group layer) {
        this.ui = ui;
        this.layer = layer;
    }

    /** After the layer was built: focuses the control of that name, or else the preferred one, if there is one. */
    public void settle(String name) {
        Control before = focus;
        List<Control> all = controls(layer).toList();
        focus(Stream.concat(
                        all.stream().filter(one -> one.getName().equals(name)),
                        all.stream().filter(Control::isPreferred))
                .findFirst()
                .orElse(null));
        if (before instanceof TextEntry old
                && focus instanceof TextEntry entry
                && entry.getName().equals(name)) {
            entry.resume(old);
        }
    }

    /** The name of the control that has the focus; empty if none does. */
    public String focused() {
        return focus == null ? "" : focus.getName();
    }

    public boolean isTyping() {
        return focus instanceof TextEntry;
    }

    private static Stream<Control> controls(Actor actor) {
        if (actor instanceof Control control) {
            return Stream.of(control).filter(Control::isEnabled);
        }
        return actor instanceof Group group
                ? IntStream.range(0, group.getChildren().size)
                        .mapToObj(group::getChild)
                        .flatMap(FocusNavigator::controls)
                : Stream.empty();
    }

    private void focus(@Nullable Control next) {
        if (focus != null) {
            focus.focus(false);
        }
        focus = next;
        if (next != null) {
            next.focus(true);
        }
    }

    private void moveTo(Control next) {
        ui.play(MenuSound.MOVE);
        focus(next);
        ScrollPane pane = next.firstAscendant(ScrollPane.class);
        if (pane != null) {
            pane.scrollTo(0, next.getY(), 0, next.getHeight(), false, true);
        }
    }

    @Override
    public boolean keyDown(int key) {
        if (key == Keys.ENTER || key == Keys.NUMPAD_ENTER) {
            if (focus != null && focus.isEnabled()) {
                focus.press();
            }
            return true;
        } else if (key == Keys.TAB) {
            List<Control> all = controls(layer).toList();
            if (!all.isEmpty()) {
                moveTo(focus == null ? all.get(0) : ChoiceCycle.step(all, focus, UIUtils.shift() ? -1 : 1));
            }
            return true;
        }
        heldKey = key;
        untilRepeat = REPEAT_AFTER_SECONDS;
        return arrow(key);
    }

    @Override
    public boolean keyUp(int key) {
        if (key == heldKey) {
            release();
        }
        return false;
    }

    /** Forgets the arrow that is held, since its release will go elsewhere. */
    public void release() {
        heldKey = Keys.UNKNOWN;
    }

    /** Repeats an arrow that is held. */
    public void update(float seconds) {
        untilRepeat -= seconds;
        if (untilRepeat <= 0) {
            untilRepeat = REPEAT_EVERY_SECONDS;
            arrow(heldKey);
        }
    }

    private boolean arrow(int key) {
        Vector2 direction = DIRECTIONS.get(key);
        Control from = focus;
        if (direction == null) {
            return false;
        } else if (from == null) {
            controls(layer).findFirst().ifPresent(this::moveTo);
        } else if (direction.x == 0 || !from.isEnabled() || !from.step((int) direction.x)) {
            controls(layer)
                    .filter(other -> !other.equals(from) && distance(from, other, direction) < Float.MAX_VALUE)
                    .min(Comparator.comparingDouble(other -> distance(from, other, direction)))
                    .ifPresent(this::moveTo);
        }
        return true;
    }

    /** What is straight ahead is nearest. Up and down go round at the ends, and stay in a list until its end. */
    private static float distance(Control from, Control to, Vector2 direction) {
        Vector2 offset = centre(to).sub(centre(from));
        float ahead = offset.dot(direction);
        float aside = Math.max(
                0, direction.x == 0 ? Math.abs(offset.x) - (from.getWidth() + to.getWidth()) / 2 : Math.abs(offset.y));
        if (direction.x != 0) {
            return ahead > (from.getWidth() + to.getWidth()) / 2 - 1 ? ahead + 3 * aside : Float.MAX_VALUE;
        } else if (Math.abs(ahead) < 1) {
            return Float.MAX_VALUE;
        }
        float roundTheEnd = ahead < 0 ? 100_000 : 0;
        float outOfTheList =
                Objects.equals(from.firstAscendant(ScrollPane.class), to.firstAscendant(ScrollPane.class)) ? 0 : 10_000;
        return ahead + roundTheEnd + (ahead < 0 ? 0 : outOfTheList) + aside / 2 + Math.abs(offset.x) / 100;
    }

    private static Vector2 centre(Actor actor) {
        return actor.localToStageCoordinates(new Vector2(actor.getWidth() / 2, actor.getHeight() / 2));
    }

    /** The focus follows a click, which then goes on to the stage. */
    @Override
    public boolean touchDown(int x, int y, int pointer, int button) {
        Vector2 at = layer.getStage().screenToStageCoordinates(new Vector2(x, y));
        Actor hit = layer.getStage().hit(at.x, at.y, true);
        Control control = hit == null ? null : hit.firstAscendant(Control.class);
        if (control != null && control.isEnabled()) {
            focus(control);
        }
        return false;
    }
}
