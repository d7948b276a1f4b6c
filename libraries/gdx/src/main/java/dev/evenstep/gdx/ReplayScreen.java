package dev.evenstep.gdx;

import com.badlogic.gdx.Input.Keys;
import com.badlogic.gdx.math.MathUtils;
import com.badlogic.gdx.math.Rectangle;
import com.badlogic.gdx.scenes.scene2d.ui.Label;
import com.badlogic.gdx.scenes.scene2d.ui.Table;
import com.badlogic.gdx.scenes.scene2d.ui.Widget;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Viewing;
import dev.evenstep.gdx.draw.Canvas;
import dev.evenstep.gdx.draw.GdxCanvas;
import dev.evenstep.gdx.ui.Chooser;
import dev.evenstep.gdx.ui.Control;
import dev.evenstep.gdx.ui.Theme.Size;
import dev.evenstep.gdx.ui.Theme.Tone;
import dev.evenstep.gdx.ui.Widgets;
import dev.evenstep.replay.BadReplayException;
import dev.evenstep.replay.Replay;
import dev.evenstep.session.MatchPlayers;
import dev.evenstep.session.Phrase;
import dev.evenstep.session.ReplayControls;
import dev.evenstep.session.Wording;
import java.io.IOException;
import java.math.BigDecimal;

/** A replay, over a bar that pauses, seeks and changes its speed. A {@link Viewing} is a scene, and is drawn like a match. */
final class ReplayScreen<G extends Game> extends MenuScreen {
    private static final float BAR = 60;
    /** The strip above the bar that is kept free for how the replay ends. */
    private static final float ENDING = 44;

    private static final int SKIP_SECONDS = 5;

    private final Replay replay;
    private final Renderer<G> renderer;
    private final Viewing<G> viewing;
    private final ReplayControls replayControls;
    private final MatchPlayers matchPlayers;
    private final StateInspector inspector;
    private final Runnable back;

    private ReplayScreen(Screens screens, Replay replay, Renderer<G> renderer, Viewing<G> viewing, Runnable back) {
        super(screens);
        this.replay = replay;
        this.renderer = renderer;
        this.viewing = viewing;
        this.back = back;
        replayControls = new ReplayControls(viewing, replay.game().tickRate());
        matchPlayers = MatchPlayers.of(replay.setup());
        inspector = new StateInspector(ui, viewing);
    }

    /** Throws, with one line for the player, if none of the menu's games can play it. */
    static ReplayScreen<?> of(Screens screens, Replay replay, Runnable back) throws IOException {
        String name = replay.game().name();
        for (GameType<?> type : screens.menu().games()) {
            if (type.info().name().equals(name)) {
                return of(screens, type, replay, back);
            }
        }
        throw new IOException(Phrase.REPLAY_OF_OTHER_GAME.text(name));
    }

    private static <G extends Game> ReplayScreen<G> of(Screens screens, GameType<G> type, Replay replay, Runnable back)
            throws IOException {
        Renderer<G> renderer = screens.setup.frontEnds().create(type, 1).renderer();
        try {
            return new ReplayScreen<>(screens, replay, renderer, ReplayControls.watch(replay, type, renderer), back);
        } catch (BadReplayException e) {
            renderer.dispose();
            throw new IOException("It " + e.getMessage() + ".", e);
        }
    }

    @Override
    protected String title() {
        return Phrase.REPLAY_TITLE.text(screens.nameOf(replay.game()));
    }

    @Override
    protected void update(float seconds) {
        viewing.update();
        inspector.update();
    }

    @Override
    protected Object shape() {
        return inspector.isShown();
    }

    @Override
    protected void drawBehind(float seconds) {
        GdxCanvas canvas = screens.canvas();
        var area = new Rectangle(0, BAR + ENDING, canvas.width() - inspector.width(), canvas.height() - BAR - ENDING);
        renderer.draw(new Frame<>(viewing, matchPlayers, replayControls.isPaused() ? 0 : seconds, canvas, area));
    }

    @Override
    protected void build(Table root) {
        Table bar = ui.box(Tone.WELL, 0).pad(8);
        bar.defaults().growY().space(Widgets.GAP);
        bar.add(ui.button(Phrase.BACK.text(), this::back));
        bar.add(ui.button(
                        () -> viewing.isOver()
                                ? Phrase.AGAIN.text()
                                : replayControls.isPaused() ? Phrase.PLAY.text() : Phrase.PAUSE.text(),
                        this::togglePause))
                .width(100);
        bar.add(new Timeline().preferIf(true)).growX();
        bar.add(new Chooser(
                ui,
                Phrase.SPEED.text(),
                () -> BigDecimal.valueOf(replayControls.speed())
                                .stripTrailingZeros()
                                .toPlainString() + "×",
                steps -> replayControls.scaleSpeed(Math.pow(2, steps))));
        bar.add(ui.button(Phrase.INSPECTOR.text(), inspector::toggle));
        Label ending = Widgets.centred(ui.tinted(
                ui.line(() -> viewing.isOver() ? ending() : Phrase.REPLAY_KEYS.text(), Size.BODY, Tone.TEXT),
                () -> viewing.isOver() ? Tone.TEXT : Tone.DIM));
        var above = new Table().bottom();
        above.add(ending).growX().minWidth(0).height(ENDING).pad(0, 20, 0, 20);
        root.add(inspector.beside(above)).grow().row();
        root.add(bar).growX().height(BAR);
    }

    private String ending() {
        return Wording.endOfReplay(replay, viewing, renderer.result(viewing.game(), matchPlayers));
    }

    private void togglePause() {
        if (viewing.isOver()) {
            renderer.reset();
        }
        replayControls.togglePause();
    }

    @Override
    protected boolean menuKey(int key) {
        switch (key) {
            case Keys.F5 -> inspector.toggle();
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

    private void seek(Runnable move) {
        move.run();
        renderer.reset();
    }

    @Override
    protected void back() {
        back.run();
    }

    @Override
    public void resize(int width, int height) {
        super.resize(width, height);
        renderer.resize(width, height);
    }

    @Override
    public void dispose() {
        renderer.dispose();
    }

    /** Shows the place in the replay. A click goes there, and left and right skip. */
    private final class Timeline extends Control {
        private final Widget track = ui.picture(this::drawTrack);

        Timeline() {
            super(ReplayScreen.this.ui, "Timeline", ReplayScreen.this::togglePause);

            add(ui.label(() -> clock(viewing.tick()), Size.BODY, Tone.TEXT)).width(60);
            add(track).grow();
            add(ui.label(clock(viewing.end()), Size.BODY, Tone.DIM)).padLeft(18);
        }

        private String clock(int tick) {
            return Wording.clock(tick, replay.game().tickRate());
        }

        private void drawTrack(Canvas canvas, Rectangle area) {
            float y = area.y + area.height / 2;
            float x = area.x + area.width * (float) replayControls.progress();
            canvas.line(area.x, y, area.x + area.width, y, 5, ui.colour(Tone.LINE));
            canvas.line(area.x, y, x, y, 5, ui.colour(Tone.ACCENT));
            canvas.circle(x, y, 8, ui.colour(Tone.TEXT));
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
