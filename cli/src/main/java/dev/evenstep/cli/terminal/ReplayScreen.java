package dev.evenstep.cli.terminal;

import dev.evenstep.Ending;
import dev.evenstep.Events;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.replay.Playback;
import dev.evenstep.replay.Replay;
import dev.evenstep.wire.Nanos;
import java.util.List;

/** Shows a replay at the speed at which it was played. */
public final class ReplayScreen<G extends Game> {
    private final Frontend<G> frontend;

    public ReplayScreen(GameType<G> type) {
        frontend = Frontend.of(type);
    }

    public Events events() {
        return frontend;
    }

    public void run(Console console, Playback<G> playback) {
        Replay replay = playback.replay();
        int tickRate = replay.game().tickRate();
        long start = System.nanoTime();
        console.run(new Screen() {
            private boolean done;

            @Override
            public void key(Key key) {
                done |= key.is("q", "escape");
            }

            @Override
            public boolean update() {
                playback.playTo((int) Nanos.toTicks((double) (System.nanoTime() - start), tickRate));
                return !done;
            }

            @Override
            public void draw(Canvas canvas) {
                frontend.draw(canvas, canvas.height - 1, playback.game(), replay.setup(), playback.tick(), -1);
                int end = canvas.text(
                        1,
                        canvas.height - 1,
                        Wording.clock(playback.tick(), tickRate) + " / " + Wording.clock(replay.ticks(), tickRate),
                        Palette.PLAIN);
                StatusLine.hint(canvas, end, "Q quit");
                if (playback.isOver()) {
                    canvas.box(List.of(
                            frontend.result(playback.game(), replay.setup(), -1)
                                    .or(() -> replay.ending().map(Ending::message))
                                    .orElse("The recording stops here"),
                            "Q quit"));
                }
            }
        });
    }
}
