package dev.evenstep.cli.terminal;

import dev.evenstep.Effect;
import dev.evenstep.InputWriter;
import dev.evenstep.Text;
import dev.evenstep.cli.session.Cast;
import dev.evenstep.cli.session.Gallery;
import dev.evenstep.cli.session.RoyaleWording;
import dev.evenstep.cli.terminal.Thumbnail.Mark;
import dev.evenstep.games.blocks.Aim;
import dev.evenstep.games.blocks.Blocks;
import dev.evenstep.games.blocks.Contender;
import dev.evenstep.games.blocks.Knockout;
import dev.evenstep.games.blocks.Royale;
import dev.evenstep.games.blocks.Sights;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jline.utils.AttributedStyle;
import org.jspecify.annotations.Nullable;

/** The royale in a terminal: one board in the middle, rivals on both sides, and the keys that choose a target. */
final class RoyalePanel {
    static final String HELP = "Target: 1 random  2 knockouts  3 attackers  4 badges  A D pick";
    static final int LEAST_COLUMNS = 52;

    private static final List<String> AIM_KEYS = List.of("1", "2", "3", "4");
    private static final List<Aim> AIMS = List.of(Aim.values());
    private static final int HEAD_ROWS = 5;
    private static final int HEAD_COLUMNS = 19;
    private static final int NEWS_TICKS = 180;
    private static final int FAREWELL_TICKS = 180;

    private final Gallery gallery = new Gallery();
    private @Nullable Aim aim;
    private int pickSteps;
    private @Nullable Effect hit;
    private final Deque<Effect> knockouts = new ArrayDeque<>();
    private int lastTickPlaying = -FAREWELL_TICKS;

    void key(Key key) {
        if (AIM_KEYS.contains(key.name()) && key.is(key.name())) {
            aim = AIMS.get(AIM_KEYS.indexOf(key.name()));
            pickSteps = 0;
        } else if (key.repeats("a", "d")) {
            pickSteps += key.repeats("a") ? -1 : 1;
        }
    }

    /** Takes two bytes at most. */
    void write(Royale royale, InputWriter input) {
        if (aim != null) {
            aim.write(input);
        }
        if (pickSteps != 0) {
            gallery.neighbour(royale, royale.sights(input.seat()).target(), pickSteps)
                    .ifPresent(seat -> Aim.pick(seat, input));
        }
        aim = null;
        pickSteps = 0;
    }

    void cue(Effect effect) {
        if (effect.kind() == Blocks.HIT) {
            hit = effect;
        } else if (effect.kind() == Blocks.KNOCKOUT) {
            knockouts.addFirst(effect);
        }
    }

    void reset() {
        aim = null;
        pickSteps = 0;
        hit = null;
        knockouts.clear();
    }

    void draw(Canvas canvas, int rows, Blocks game, Cast cast, IntFunction<List<String>> callouts) {
        Royale royale = game.royale();
        int own = cast.own().isEmpty() ? Royale.NOBODY : cast.own().get(0);
        boolean playing = own != Royale.NOBODY && royale.contender(own).isPlaying();
        lastTickPlaying = playing ? game.ticks() : lastTickPlaying;
        int shown = focus(game, own);

        boolean large = rows >= BoardPicture.ROWS && canvas.width >= BoardPicture.LARGE_COLUMNS + 2 * HEAD_COLUMNS;
        int gap = large ? BoardPicture.LARGE_COLUMNS : BoardPicture.SMALL_COLUMNS;
        int width = (canvas.width - gap) / 2;
        int top = (rows - (large ? BoardPicture.ROWS : BoardPicture.SMALL_ROWS)) / 2;
        // Where there is room above the board the figures go there, and leave the wings to the rivals.
        boolean headAbove = large && top > HEAD_ROWS;
        int finalist = width >= gap && royale.remaining() <= 2 ? otherThan(shown, game) : Royale.NOBODY;
        int headTop = headAbove ? top - HEAD_ROWS - 1 : 0;
        var words = new RoyaleWording(game, cast);
        drawStanding(canvas, headAbove ? width + 1 : Math.max(1, width - HEAD_COLUMNS), headTop, words, shown);
        int right = headAbove ? width + gap - HEAD_COLUMNS + 2 : width + gap + 1;
        if (finalist != Royale.NOBODY) {
            new BoardPicture(canvas, game, finalist, width + gap, top, large)
                    .draw(cast.names().get(finalist), false, callouts.apply(finalist));
        } else {
            int wingsTop = headAbove ? 0 : HEAD_ROWS;
            int rivals = royale.remaining()
                    - (shown != Royale.NOBODY && royale.contender(shown).isPlaying() ? 1 : 0);
            drawRivals(canvas, Wings.fitting(rivals, width, gap, rows - wingsTop), wingsTop, words, shown);
        }
        if (playing && (headAbove || finalist == Royale.NOBODY)) {
            drawAims(canvas, right, headTop, royale.sights(own), cast);
        } else if (headAbove || finalist == Royale.NOBODY) {
            drawWatching(canvas, right, headTop, words, own, shown);
        }
        if (shown != Royale.NOBODY) {
            var picture = new BoardPicture(canvas, game, shown, width, top, large);
            picture.draw(cast.names().get(shown), shown == own, callouts.apply(shown));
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

    private void drawRivals(Canvas canvas, Wings wings, int top, RoyaleWording words, int shown) {
        Royale royale = words.game().royale();
        List<Integer> rivals = gallery.arrange(words.game(), shown, wings.capacity());
        for (int slot = 0; slot < rivals.size(); slot++) {
            int seat = rivals.get(slot);
            Mark mark = words.cast().own().contains(shown) ? mark(royale.sights(shown), seat) : Mark.NONE;
            wings.size()
                    .draw(
                            canvas,
                            wings.x(slot, rivals.size()),
                            top + wings.y(slot, rivals.size()),
                            royale.contender(seat),
                            words.cast().names().get(seat),
                            mark);
        }
    }

    private static Mark mark(Sights sights, int seat) {
        if (sights.target() == seat) {
            return sights.isTargetedBy(seat) ? Mark.BOTH : Mark.TARGET;
        }
        return sights.isTargetedBy(seat) ? Mark.ATTACKER : Mark.NONE;
    }

    private void drawStanding(Canvas canvas, int x, int y, RoyaleWording words, int shown) {
        line(canvas, x, y, words.remaining(), Palette.TITLE);
        if (shown != Royale.NOBODY) {
            line(canvas, x, y + 1, words.spoils(shown), Palette.WARNING);
        }
        int now = words.game().ticks();
        if (words.cast().own().contains(shown)) {
            line(canvas, x, y + 2, words.threat(shown), Palette.BAD);
            if (hit != null && hit.seat() == shown && now - hit.tick() < NEWS_TICKS) {
                line(canvas, x, y + 3, words.news(hit), Palette.BAD.bold());
            }
        }
        knockouts.removeIf(effect -> now - effect.tick() >= NEWS_TICKS);
        // One's own knockout is not pushed aside by other people's.
        knockouts.stream()
                .filter(effect ->
                        words.cast().isYou(Knockout.unpack(effect.value()).by()))
                .findFirst()
                .ifPresentOrElse(
                        effect -> line(canvas, x, y + 4, words.news(effect), Palette.GOOD.bold()),
                        () -> knockouts.stream()
                                .limit(1)
                                .forEach(effect -> line(canvas, x, y + 4, words.news(effect), Palette.DIM)));
    }

    private static void drawAims(Canvas canvas, int x, int y, Sights sights, Cast cast) {
        for (int i = 0; i < AIMS.size(); i++) {
            choice(
                    canvas,
                    x,
                    y + i,
                    AIM_KEYS.get(i) + " " + Text.slug(AIMS.get(i)),
                    !sights.isByHand() && sights.aim() == AIMS.get(i));
        }
        String target =
                sights.target() == Royale.NOBODY ? "" : " ►" + cast.names().get(sights.target());
        choice(canvas, x, y + AIMS.size(), "A D pick", sights.isByHand());
        canvas.text(x + 9, y + AIMS.size(), Canvas.fit(target, HEAD_COLUMNS - 9), Palette.WARNING);
    }

    private static void choice(Canvas canvas, int x, int y, String text, boolean chosen) {
        canvas.text(x, y, (chosen ? "›" : " ") + text, chosen ? Palette.OWN : Palette.DIM);
    }

    private static void drawWatching(Canvas canvas, int x, int y, RoyaleWording words, int own, int shown) {
        if (own != Royale.NOBODY) {
            line(canvas, x, y, words.finish(own), Palette.OWN);
        }
        if (shown != own && shown != Royale.NOBODY && !words.game().isOver()) {
            line(canvas, x, y + 1, "Watching " + words.cast().names().get(shown), Palette.DIM);
        }
    }

    private static void line(Canvas canvas, int x, int y, String text, AttributedStyle style) {
        canvas.text(x, y, Canvas.fit(text, HEAD_COLUMNS - 1), style);
    }

    /** The final ranking, in lines of one width. */
    static List<String> ranking(RoyaleWording words, int rows) {
        return words.podium(rows).stream()
                .map(seat -> {
                    Contender contender = words.game().royale().contender(seat);
                    String name = Canvas.fit(words.cast().names().get(seat), 18);
                    return String.format(
                            Locale.ROOT,
                            "%s%5s  %s %-4s %2d KO ",
                            words.cast().own().contains(seat) ? "›" : " ",
                            RoyaleWording.ordinal(contender.place()),
                            name + " ".repeat(18 - Canvas.widthOf(name)),
                            RoyaleWording.badges(contender),
                            contender.knockouts());
                })
                .toList();
    }
}
