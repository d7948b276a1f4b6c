package dev.evenstep.cli.terminal;

import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Viewing;
import dev.evenstep.replay.BadReplayException;
import dev.evenstep.replay.Replay;
import dev.evenstep.session.MatchPlayers;
import dev.evenstep.session.ReplayControls;
import dev.evenstep.session.Wording;
import java.math.BigDecimal;
import java.util.List;

/** Shows a replay, with a progress bar and the keys that pause, seek and change its speed. */
public final class ReplayScreen<G extends Game> implements Screen {
    private static final List<String> HELP = List.of(
            "Keys",
            "Space        pause or play    ",
            "← →          5 seconds        ",
            "PgUp PgDn    30 seconds       ",
            "Home End     start or end     ",
            ", .          one tick         ",
            "↑ ↓          faster or slower ",
            "Q            quit             ");

    private final Replay replay;
    private final Frontend<G> frontend;
    private final Viewing<G> viewing;
    private final ReplayControls replayControls;
    private final MatchPlayers matchPlayers;
    private boolean helping;
    private boolean done;

    public ReplayScreen(GameType<G> type, Replay replay) throws BadReplayException {
        this.replay = replay;
        frontend = Frontend.of(type, 0);
        viewing = ReplayControls.watch(replay, type, frontend);
        replayControls = new ReplayControls(viewing, type.info().tickRate());
        matchPlayers = MatchPlayers.of(replay.setup());
    }

    public void run(Console console) {
        console.run(this);
    }

    @Override
    public void key(Key key) {
        int before = viewing.tick();
        done |= key.is("q") || (key.is("escape") && !helping);
        helping = key.is("h") ? !helping : helping && !key.is(key.name());
        if (key.is(" ")) {
            replayControls.togglePause();
        } else if (key.repeats("left", "right")) {
            replayControls.skipSeconds(key.repeats("left") ? -5 : 5);
        } else if (key.repeats("pageup", "pagedown")) {
            replayControls.skipSeconds(key.repeats("pageup") ? -30 : 30);
        } else if (key.is("home", "end")) {
            viewing.seek(key.is("home") ? viewing.start() : viewing.end());
        } else if (key.repeats(",", ".")) {
            replayControls.stepTicks(key.repeats(",") ? -1 : 1);
        } else if (key.is("up", "down")) {
            replayControls.scaleSpeed(key.is("up") ? 2 : 0.5);
        }
        if (viewing.tick() < before) {
            frontend.reset();
        }
    }

    @Override
    public boolean update() {
        viewing.update();
        return !done;
    }

    @Override
    public void draw(Canvas canvas) {
        frontend.draw(canvas, canvas.height - 1, viewing.game(), matchPlayers, viewing.tick());
        drawBar(canvas, canvas.height - 1);
        if (helping) {
            canvas.box(HELP);
        } else if (viewing.isOver()) {
            canvas.box(List.of(ending(), "", "Space watch again   ← back   Q quit"));
        }
    }

    private void drawBar(Canvas canvas, int y) {
        String speed =
                BigDecimal.valueOf(replayControls.speed()).stripTrailingZeros().toPlainString() + "×";
        String state = replayControls.isPaused()
                ? "Paused at tick " + viewing.tick() + "  " + speed
                : (viewing.isOver() ? "Ended " : "Playing ") + speed;
        canvas.text(1, y, state, replayControls.isPaused() ? Palette.WARNING : Palette.GOOD);
        int left = canvas.text(Math.max(15, state.length() + 3), y, clock(viewing.tick()) + " ", Palette.PLAIN);
        String flaws = (viewing.start() > 0 ? " from " + clock(viewing.start()) : "")
                + (replay.damage().isPresent() ? " damaged" : "");
        String keys = "  H keys";
        int length = Math.max(1, canvas.width - left - (" " + clock(viewing.end()) + flaws + keys).length() - 1);
        int played = (int) Math.round(replayControls.progress() * (length - 1));
        int x = canvas.text(left, y, "━".repeat(played) + "●", Palette.CALM);
        x = canvas.text(x, y, "─".repeat(length - 1 - played), Palette.DIM);
        x = canvas.text(x + 1, y, clock(viewing.end()), Palette.PLAIN);
        canvas.text(canvas.text(x, y, flaws, Palette.WARNING), y, keys, Palette.DIM);
    }

    private String clock(int tick) {
        return Wording.clock(tick, replay.game().tickRate());
    }

    private String ending() {
        return Wording.endOfReplay(replay, viewing, frontend.result(viewing.game(), matchPlayers));
    }
}
