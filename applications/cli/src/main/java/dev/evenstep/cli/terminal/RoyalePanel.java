package dev.evenstep.cli.terminal;

import dev.evenstep.cli.terminal.Thumbnail.Mark;
import dev.evenstep.games.blocks.Blocks;
import dev.evenstep.games.blocks.Royale;
import dev.evenstep.games.blocks.Sights;
import dev.evenstep.presentation.text.RivalBoardLayout;
import dev.evenstep.presentation.text.RoyaleWording;
import dev.evenstep.session.MatchPlayers;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** The royale in a terminal: one board in the middle, rivals on both sides, and the figures above them. */
final class RoyalePanel {
    static final int LEAST_COLUMNS = 52;

    private static final int FAREWELL_TICKS = 180;

    private final RivalBoardLayout rivalLayout = new RivalBoardLayout();
    final AimKeys keys = new AimKeys(rivalLayout);
    final Scoreboard scoreboard = new Scoreboard();
    private int lastTickPlaying = -FAREWELL_TICKS;

    void draw(Canvas canvas, int rows, Blocks game, MatchPlayers matchPlayers, IntFunction<List<String>> callouts) {
        Royale royale = game.royale();
        int own = matchPlayers.own().isEmpty()
                ? Royale.NOBODY
                : matchPlayers.own().get(0);
        boolean playing = own != Royale.NOBODY && royale.contender(own).isPlaying();
        lastTickPlaying = playing ? game.ticks() : lastTickPlaying;
        int shown = focus(game, own);

        boolean large =
                rows >= BoardPicture.ROWS && canvas.width >= BoardPicture.LARGE_COLUMNS + 2 * Scoreboard.COLUMNS;
        int gap = large ? BoardPicture.LARGE_COLUMNS : BoardPicture.SMALL_COLUMNS;
        int width = (canvas.width - gap) / 2;
        int top = (rows - (large ? BoardPicture.ROWS : BoardPicture.SMALL_ROWS)) / 2;
        // Where there is room above the board the figures go there, and leave the wings to the rivals.
        boolean headAbove = large && top > Scoreboard.ROWS;
        int finalist = width >= gap && royale.remaining() == 2 ? otherThan(shown, game) : Royale.NOBODY;
        int headTop = headAbove ? top - Scoreboard.ROWS - 1 : 0;
        var words = new RoyaleWording(game, matchPlayers);
        scoreboard.draw(canvas, headAbove ? width + 1 : Math.max(1, width - Scoreboard.COLUMNS), headTop, words, shown);
        int right = headAbove ? width + gap - Scoreboard.COLUMNS + 2 : width + gap + 1;
        if (finalist != Royale.NOBODY) {
            new BoardPicture(canvas, game, finalist, width + gap, top, large)
                    .draw(matchPlayers.names().get(finalist), false, callouts.apply(finalist));
        } else {
            int wingsTop = headAbove ? 0 : Scoreboard.ROWS;
            int rivals = royale.remaining()
                    - (shown != Royale.NOBODY && royale.contender(shown).isPlaying() ? 1 : 0);
            drawRivals(canvas, RivalBoardSlots.fitting(rivals, width, gap, rows - wingsTop), wingsTop, words, shown);
        }
        if (playing && (headAbove || finalist == Royale.NOBODY)) {
            AimKeys.draw(canvas, right, headTop, royale.sights(own), matchPlayers);
        } else if (headAbove || finalist == Royale.NOBODY) {
            Scoreboard.drawWatching(canvas, right, headTop, words, own, shown);
        }
        if (shown != Royale.NOBODY) {
            var picture = new BoardPicture(canvas, game, shown, width, top, large);
            picture.draw(matchPlayers.names().get(shown), shown == own, callouts.apply(shown));
            if (shown == own && !playing && !game.isOver()) {
                canvas.box(Stream.of(words.finish(own), words.culprit(own))
                        .filter(line -> !line.isEmpty())
                        .toList());
            }
        }
    }

    /** One's own board, until a moment after it is out, and then a leader's. */
    private int focus(Blocks game, int own) {
        int sinceOut = game.ticks() - lastTickPlaying;
        if (own != Royale.NOBODY && sinceOut >= 0 && sinceOut < FAREWELL_TICKS) {
            return own;
        }
        return game.featured().contains(game.winner()) ? game.winner() : otherThan(Royale.NOBODY, game);
    }

    private static int otherThan(int shown, Blocks game) {
        return game.featured().stream()
                .filter(seat -> seat != shown)
                .findFirst()
                .orElse(Royale.NOBODY);
    }

    private void drawRivals(Canvas canvas, RivalBoardSlots wings, int top, RoyaleWording words, int shown) {
        Royale royale = words.game().royale();
        List<Integer> rivals = rivalLayout.arrange(words.game(), shown, wings.capacity());
        for (int slot = 0; slot < rivals.size(); slot++) {
            int seat = rivals.get(slot);
            Mark mark = words.matchPlayers().own().contains(shown) ? mark(royale.sights(shown), seat) : Mark.NONE;
            wings.size()
                    .draw(
                            canvas,
                            wings.x(slot, rivals.size()),
                            top + wings.y(slot, rivals.size()),
                            royale.contender(seat),
                            words.matchPlayers().names().get(seat),
                            mark);
        }
    }

    private static Mark mark(Sights sights, int seat) {
        if (sights.target() == seat) {
            return sights.isTargetedBy(seat) ? Mark.BOTH : Mark.TARGET;
        }
        return sights.isTargetedBy(seat) ? Mark.ATTACKER : Mark.NONE;
    }
}
