package dev.evenstep.cli.terminal;

import dev.evenstep.Events;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Netplay;
import dev.evenstep.session.MatchPlayers;
import java.util.List;
import java.util.function.BooleanSupplier;

/** A match between two members of this process, as the second sees it, with the figures of both. */
public final class DemoScreen<G extends Game> {
    private final Frontend<G> frontend;
    private final String about;

    public DemoScreen(GameType<G> type, String about) {
        frontend = Frontend.of(type, 0);
        this.about = about;
    }

    public Events events() {
        return frontend;
    }

    /** {@code update} advances both, and says whether the match goes on. */
    public void run(Console console, List<Netplay<G>> both, BooleanSupplier update) {
        Netplay<G> shown = both.get(1);
        console.run(new Screen() {
            private boolean done;

            @Override
            public void key(Key key) {
                done |= key.is("q", "escape");
            }

            @Override
            public boolean update() {
                return !done && update.getAsBoolean();
            }

            @Override
            public void draw(Canvas canvas) {
                if (shown.phase() != Netplay.Phase.PLAYING && shown.tick() == 0) {
                    canvas.box(List.of("Evenstep", about + ".", "Q stops."));
                    return;
                }
                frontend.draw(canvas, canvas.height - 1, shown.game(), MatchPlayers.of(shown.setup()), shown.tick());
                StatusLine.draw(
                        canvas,
                        Math.max(0, canvas.width / 2 - 38),
                        canvas.height - 1,
                        both.get(0).stats());
                StatusLine.draw(canvas, canvas.width / 2 + 2, canvas.height - 1, shown.stats());
                if (canvas.height > BoardPicture.ROWS + 2) {
                    canvas.centred(0, about, Palette.DIM);
                }
            }
        });
    }
}
