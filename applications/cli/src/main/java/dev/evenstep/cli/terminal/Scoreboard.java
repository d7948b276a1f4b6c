package dev.evenstep.cli.terminal;

import dev.evenstep.Effect;
import dev.evenstep.games.blocks.Blocks;
import dev.evenstep.games.blocks.Contender;
import dev.evenstep.games.blocks.Knockout;
import dev.evenstep.games.blocks.Royale;
import dev.evenstep.presentation.text.RoyaleWording;
import dev.evenstep.session.Wording;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import org.jline.utils.AttributedStyle;
import org.jspecify.annotations.Nullable;

/** The royale's figures and news in a few short lines, and its final ranking. */
final class Scoreboard {
    static final int ROWS = 5;
    static final int COLUMNS = 19;

    private static final int NEWS_TICKS = 180;

    private final Deque<Effect> knockouts = new ArrayDeque<>();
    private @Nullable Effect hit;

    void cue(Effect effect) {
        if (effect.kind() == Blocks.HIT) {
            hit = effect;
        } else if (effect.kind() == Blocks.KNOCKOUT) {
            knockouts.addFirst(effect);
        }
    }

    void reset() {
        hit = null;
        knockouts.clear();
    }

    void draw(Canvas canvas, int x, int y, RoyaleWording words, int shown) {
        line(canvas, x, y, words.remaining(), Palette.TITLE);
        if (shown != Royale.NOBODY) {
            line(canvas, x, y + 1, words.spoils(shown), Palette.WARNING);
        }
        int now = words.game().ticks();
        if (words.matchPlayers().own().contains(shown)) {
            line(canvas, x, y + 2, words.threat(shown), Palette.BAD);
            if (hit != null && hit.seat() == shown && now - hit.tick() < NEWS_TICKS) {
                line(canvas, x, y + 3, words.news(hit), Palette.BAD.bold());
            }
        }
        knockouts.removeIf(effect -> now - effect.tick() >= NEWS_TICKS);
        // One's own knockout is not pushed aside by other people's.
        knockouts.stream()
                .filter(effect -> words.matchPlayers()
                        .isYou(Knockout.unpack(effect.value()).by()))
                .findFirst()
                .ifPresentOrElse(
                        effect -> line(canvas, x, y + 4, words.news(effect), Palette.GOOD.bold()),
                        () -> knockouts.stream()
                                .limit(1)
                                .forEach(effect -> line(canvas, x, y + 4, words.news(effect), Palette.DIM)));
    }

    static void drawWatching(Canvas canvas, int x, int y, RoyaleWording words, int own, int shown) {
        if (own != Royale.NOBODY) {
            line(canvas, x, y, words.finish(own), Palette.OWN);
        }
        if (shown != own && shown != Royale.NOBODY && !words.game().isOver()) {
            line(canvas, x, y + 1, "Watching " + words.matchPlayers().names().get(shown), Palette.DIM);
        }
    }

    private static void line(Canvas canvas, int x, int y, String text, AttributedStyle style) {
        canvas.text(x, y, Canvas.fit(text, COLUMNS - 1), style);
    }

    /** The final ranking, in lines of one width. */
    static List<String> ranking(RoyaleWording words, int rows) {
        return words.podium(rows).stream()
                .map(seat -> {
                    Contender contender = words.game().royale().contender(seat);
                    String name = Canvas.fit(words.matchPlayers().names().get(seat), 18);
                    return String.format(
                            Locale.ROOT,
                            "%s%5s  %s %-4s %2d KO ",
                            words.matchPlayers().own().contains(seat) ? "›" : " ",
                            Wording.ordinal(contender.place()),
                            name + " ".repeat(18 - Canvas.widthOf(name)),
                            RoyaleWording.badges(contender),
                            contender.knockouts());
                })
                .toList();
    }
}
