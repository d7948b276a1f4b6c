package dev.evenstep.gdx;

import com.badlogic.gdx.math.MathUtils;
import com.badlogic.gdx.math.Rectangle;
import com.badlogic.gdx.scenes.scene2d.Actor;
import com.badlogic.gdx.scenes.scene2d.InputEvent;
import com.badlogic.gdx.scenes.scene2d.InputListener;
import com.badlogic.gdx.scenes.scene2d.Touchable;
import com.badlogic.gdx.scenes.scene2d.actions.Actions;
import com.badlogic.gdx.scenes.scene2d.ui.Cell;
import com.badlogic.gdx.scenes.scene2d.ui.Table;
import com.badlogic.gdx.scenes.scene2d.ui.Widget;
import dev.evenstep.Netplay;
import dev.evenstep.Scene;
import dev.evenstep.gdx.draw.Canvas;
import dev.evenstep.gdx.ui.Theme.Size;
import dev.evenstep.gdx.ui.Theme.Tone;
import dev.evenstep.gdx.ui.Widgets;
import dev.evenstep.session.Phrase;
import dev.evenstep.session.StateTree;
import dev.evenstep.session.StateTree.Change;
import dev.evenstep.session.StateTree.Node;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A panel with the tree of a live match's or a replay's state, which marks what the last tick or rollback changed. It can go on any stage. */
public final class StateInspector {
    private static final float WIDTH = 440;
    private static final float ROW_HEIGHT = 22;
    private static final float INDENT = 14;
    private static final int MAX_INDENTS = 12;
    private static final int ROWS_PER_NOTCH = 3;

    /** Enough for the tallest window. Only so many have widgets, however large the tree is. */
    private static final int MAX_ROWS_SHOWN = 64;

    /** A large state is read less often than each tick, so that reading takes no more than a quarter of the time. */
    private static final int WAIT_PER_READING_TIME = 3;

    /** Where in the match a reading was taken. */
    private record Position(int tick, long restores) {}

    private final Widgets ui;
    private final Scene<?> scene;
    private final StateTree tree = new StateTree();
    private List<Node> rows = List.of();
    private int firstRow;
    private @Nullable Position reading;
    private int previousTick;
    private Change cause = Change.NONE;
    private long nextReadingNanos = System.nanoTime();
    private boolean shown;

    /** It starts hidden, and costs nothing while it is. */
    public StateInspector(Widgets ui, Scene<?> scene) {
        this.ui = ui;
        this.scene = scene;
    }

    public boolean isShown() {
        return shown;
    }

    public void toggle() {
        shown = !shown;
        reading = null;
    }

    /** How much of the window's width it takes just now. */
    public float width() {
        return shown ? WIDTH : 0;
    }

    /** Call it in each frame, after the scene's own update. */
    public void update() {
        if (!shown || System.nanoTime() - nextReadingNanos < 0) {
            return;
        }
        var now = new Position(
                scene.tick(), scene instanceof Netplay<?> net ? net.stats().restores() : 0);
        if (!now.equals(reading)) {
            long began = System.nanoTime();
            Position before = reading == null ? now : reading;
            cause = reading == null ? Change.NONE : now.restores > before.restores ? Change.ROLLBACK : Change.TICK;
            tree.read(scene.game(), cause);
            previousTick = before.tick;
            reading = now;
            scroll(0);
            nextReadingNanos = System.nanoTime() + WAIT_PER_READING_TIME * (System.nanoTime() - began);
        }
    }

    private void scroll(int steps) {
        rows = tree.rows();
        firstRow = MathUtils.clamp(firstRow + steps, 0, Math.max(0, rows.size() - 1));
    }

    /** A table of {@code main} and, while it is shown, the panel at its right. Build it again after a {@link #toggle}. */
    public Table beside(Actor main) {
        var table = new Table();
        table.add(main).grow();
        if (shown) {
            table.add(build()).width(WIDTH).growY().minHeight(0).prefHeight(0);
        }
        return table;
    }

    private Table build() {
        Table list = new Table().top().clip();
        for (int slot = 0; slot < MAX_ROWS_SHOWN; slot++) {
            list.add(row(slot)).growX().height(ROW_HEIGHT).row();
        }
        var legend = new Table();
        legend.add(ui.label(() -> Phrase.INSPECTOR_TICK.text(reading == null ? 0 : reading.tick), Size.BODY, Tone.TEXT))
                .expandX()
                .left();
        legend.add(ui.tinted(ui.label(this::causeText, Size.SMALL, Tone.DIM), () -> tone(cause)));
        Table panel = ui.box(Tone.WELL, 0).pad(8, 12, 4, 12);
        panel.defaults().growX().minWidth(0);
        panel.add(legend).padBottom(6).row();
        panel.add(list).growY().minHeight(0).prefHeight(0).row();
        panel.add(ui.label(
                () -> tree.isCutShort() ? Phrase.INSPECTOR_CUT_SHORT.text(StateTree.MAX_VALUES) : "",
                Size.SMALL,
                Tone.DIM));
        panel.setTouchable(Touchable.enabled);
        panel.addListener(new InputListener() {
            @Override
            public void enter(InputEvent event, float x, float y, int pointer, @Nullable Actor from) {
                event.getStage().setScrollFocus(panel);
            }

            @Override
            public boolean scrolled(InputEvent event, float x, float y, float across, float down) {
                scroll(ROWS_PER_NOTCH * (int) Math.signum(down));
                return true;
            }
        });
        return panel;
    }

    private String causeText() {
        return switch (cause) {
            case NONE -> "";
            case TICK -> Phrase.INSPECTOR_CHANGED.text(previousTick);
            case ROLLBACK -> Phrase.INSPECTOR_ROLLED_BACK.text(previousTick);
        };
    }

    private Table row(int slot) {
        Supplier<Optional<Node>> node =
                () -> firstRow + slot < rows.size() ? Optional.of(rows.get(firstRow + slot)) : Optional.empty();
        Supplier<Tone> tone = () -> tone(node.get().map(Node::change).orElse(Change.NONE));
        var row = new Table();
        Cell<Widget> indent =
                row.add(ui.picture((canvas, area) -> node.get().ifPresent(one -> drawArrow(canvas, area, one))));
        row.addAction(Actions.forever(Actions.run(() -> {
            float width = INDENT
                    * (1 + Math.min(MAX_INDENTS, node.get().map(Node::depth).orElse(0)));
            if (indent.getPrefWidth() != width) {
                indent.size(width, ROW_HEIGHT);
                row.invalidate();
            }
        })));
        row.add(ui.tinted(ui.label(() -> node.get().map(Node::name).orElse(""), Size.SMALL, Tone.TEXT), tone))
                .padRight(12);
        row.add(ui.tinted(ui.line(() -> node.get().map(StateInspector::value).orElse(""), Size.SMALL, Tone.DIM), tone))
                .growX()
                .minWidth(0);
        return Widgets.onClick(
                row.left(),
                () -> node.get().ifPresent(one -> {
                    one.toggle();
                    scroll(0);
                }));
    }

    private static String value(Node node) {
        if (node.hasChildren() && !node.isOpen()) {
            return (node.value() + "   " + node.preview()).strip();
        }
        return node.before().isEmpty() ? node.value() : node.value() + "   " + Phrase.INSPECTOR_WAS.text(node.before());
    }

    private void drawArrow(Canvas canvas, Rectangle area, Node node) {
        if (node.hasChildren()) {
            canvas.arrowHead(
                    area.x + area.width - 8, area.y + area.height / 2, 4, node.isOpen() ? -90 : 0, ui.colour(Tone.DIM));
        }
    }

    private static Tone tone(Change change) {
        return switch (change) {
            case NONE -> Tone.TEXT;
            case TICK -> Tone.WARNING;
            case ROLLBACK -> Tone.BAD;
        };
    }
}
