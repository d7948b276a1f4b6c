package dev.evenstep.desktop;

import com.badlogic.gdx.Input.Keys;
import com.badlogic.gdx.math.MathUtils;
import com.badlogic.gdx.math.Rectangle;
import com.badlogic.gdx.scenes.scene2d.ui.Table;
import com.badlogic.gdx.scenes.scene2d.ui.Widget;
import com.badlogic.gdx.utils.Align;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Viewing;
import dev.evenstep.desktop.ui.Chooser;
import dev.evenstep.desktop.ui.Control;
import dev.evenstep.desktop.ui.Widgets;
import dev.evenstep.presentation.draw.Canvas;
import dev.evenstep.presentation.draw.Palette;
import dev.evenstep.presentation.games.Presentation;
import dev.evenstep.presentation.input.PadButton;
import dev.evenstep.replay.BadReplayException;
import dev.evenstep.replay.Replay;
import dev.evenstep.session.MatchPlayers;
import dev.evenstep.session.ReplayControls;
import dev.evenstep.session.Wording;
import java.math.BigDecimal;

/** A replay, over a bar that pauses, seeks and changes its speed. A {@link Viewing} is a scene, and is drawn like a match. */
final class ReplayPage<G extends Game> extends Page {
    private static final float BAR = 60;
    /** The strip above the bar that is kept free for how the replay ends. */
    private static final float ENDING = 44;

    private static final int SKIP_SECONDS = 5;

    private final Replay replay;
    private final Presentation<G> presentation;
    private final Viewing<G> viewing;
    private final ReplayControls replayControls;
    private final MatchPlayers matchPlayers;

    ReplayPage(App app, GameType<G> type, Replay replay) throws BadReplayException {
        super(app);
        this.replay = replay;
        presentation = app.presentation(type, app.input(1));
        viewing = ReplayControls.watch(replay, type, presentation);
        replayControls = new ReplayControls(viewing, type.info().tickRate());
        matchPlayers = MatchPlayers.of(replay.setup());
    }

    @Override
    String title() {
        return "Replay of " + replay.game().name();
    }

    @Override
    void update(float seconds) {
        viewing.update();
    }

    @Override
    void drawBehind(float seconds) {
        var area = new Rectangle(0, BAR + ENDING, app.canvas.width(), app.canvas.height() - BAR - ENDING);
        presentation.draw(app.canvas, area, viewing, matchPlayers, replayControls.isPaused() ? 0 : seconds);
    }

    @Override
    void build(Table root) {
        var bar = new Table().background(ui.box(Palette.WELL, 0, 0)).pad(8);
        bar.defaults().growY().space(Widgets.GAP);
        bar.add(ui.button("Back", this::back));
        bar.add(ui.button(
                        () -> viewing.isOver() ? "Again" : replayControls.isPaused() ? "Play" : "Pause",
                        this::togglePause))
                .width(100);
        bar.add(new Timeline().preferIf(true)).growX();
        bar.add(new Chooser(
                ui,
                "Speed",
                () -> BigDecimal.valueOf(replayControls.speed())
                                .stripTrailingZeros()
                                .toPlainString() + "×",
                steps -> replayControls.scaleSpeed(Math.pow(2, steps))));
        root.add(ui.picture(this::drawEnding)).grow().row();
        root.add(bar).growX().height(BAR);
    }

    private void drawEnding(Canvas canvas, Rectangle area) {
        if (viewing.isOver()) {
            String text = canvas.fit(ending(), 22, area.width - 120);
            float width = canvas.textWidth(text, 22) + 60;
            canvas.box((area.width - width) / 2, area.y + 4, width, ENDING - 8, 12, Palette.RAISED);
            canvas.text(text, area.width / 2, area.y + ENDING / 2, 22, Palette.TEXT, Align.center);
        }
    }

    private String ending() {
        return Wording.endOfReplay(replay, viewing, presentation.result(viewing.game(), matchPlayers));
    }

    private void togglePause() {
        if (viewing.isOver()) {
            presentation.reset();
        }
        replayControls.togglePause();
    }

    @Override
    public boolean keyDown(int key) {
        switch (key) {
            case Keys.SPACE -> togglePause();
            case Keys.COMMA -> seek(() -> replayControls.stepTicks(-1));
            case Keys.PERIOD -> replayControls.stepTicks(1);
            case Keys.HOME -> seek(() -> viewing.seek(viewing.start()));
            case Keys.END -> seek(() -> viewing.seek(viewing.end()));
            case Keys.UP, Keys.DOWN -> replayControls.scaleSpeed(key == Keys.UP ? 2 : 0.5);
            default -> {
                return false;
            }
        }
        return true;
    }

    /** On a gamepad the timeline keeps left and right, so up and down change the speed, as the arrows do. */
    @Override
    boolean button(int pad, PadButton button, boolean down) {
        return down
                && (button == PadButton.UP || button == PadButton.DOWN)
                && keyDown(button == PadButton.UP ? Keys.UP : Keys.DOWN);
    }

    private void seek(Runnable move) {
        move.run();
        presentation.reset();
    }

    @Override
    void back() {
        app.show(new ReplayListPage(app));
    }

    /** Shows the place in the replay. A click goes there, and left and right skip. */
    private final class Timeline extends Control {
        private final Widget track = ui.picture(this::drawTrack);

        Timeline() {
            super(app.ui, "Timeline", ReplayPage.this::togglePause);
            fill(Palette.PANEL);
            add(ui.label(() -> clock(viewing.tick()), Widgets.BODY, Palette.TEXT))
                    .width(60);
            add(track).grow();
            add(ui.label(clock(viewing.end()), Widgets.BODY, Palette.DIM)).padLeft(18);
        }

        private String clock(int tick) {
            return Wording.clock(tick, replay.game().tickRate());
        }

        private void drawTrack(Canvas canvas, Rectangle area) {
            float y = area.y + area.height / 2;
            float x = area.x + area.width * (float) replayControls.progress();
            canvas.line(area.x, y, area.x + area.width, y, 5, Palette.LINE);
            canvas.line(area.x, y, x, y, 5, Palette.ACCENT);
            canvas.circle(x, y, 8, Palette.TEXT);
        }

        @Override
        protected void click(float x) {
            float share = MathUtils.clamp((x - track.getX()) / track.getWidth(), 0, 1);
            seek(() -> viewing.seek(viewing.start() + Math.round(share * (viewing.end() - viewing.start()))));
        }

        @Override
        protected boolean step(int steps) {
            seek(() -> replayControls.skipSeconds(steps * SKIP_SECONDS));
            return true;
        }
    }
}
