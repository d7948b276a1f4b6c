package dev.evenstep.cli.terminal;

import dev.evenstep.Mode;
import dev.evenstep.Stats;
import dev.evenstep.session.Wording;
import java.util.List;
import java.util.stream.Stream;
import org.jline.utils.AttributedStyle;

/** A member's network figures, on one row. */
final class StatusLine {
    private StatusLine() {}

    /** Returns the column after them. A mode with views has no rollbacks to count, and as a rule no delay. */
    static int draw(Canvas canvas, int x, int y, Stats stats, Mode mode) {
        if (!mode.hasViews()) {
            return draw(canvas, x, y, stats);
        }
        String delay = stats.delay() == 0 ? "" : "  delay " + stats.delay();
        return canvas.text(drawLink(canvas, x, y, stats), y, delay, Palette.PLAIN);
    }

    static int draw(Canvas canvas, int x, int y, Stats stats) {
        int rollback = stats.recentRollback();
        AttributedStyle style = rollback == 0 ? Palette.CALM : rollback < 4 ? Palette.WARNING : Palette.BAD;
        int end = canvas.text(drawLink(canvas, x, y, stats), y, "  delay " + stats.delay() + "  ", Palette.PLAIN);
        return canvas.text(end, y, "rollback " + rollback, style);
    }

    private static int drawLink(Canvas canvas, int x, int y, Stats stats) {
        int end = canvas.text(
                x, y, Wording.path(stats.path()), stats.path() == Stats.Path.TCP ? Palette.WARNING : Palette.PLAIN);
        return canvas.text(end, y, " ping " + Math.round(stats.rttMillis()) + " ms", Palette.PLAIN);
    }

    /** Puts {@code notice} after column {@code from} of the last row if it fits there, and otherwise over the last rows. */
    static void notice(Canvas canvas, int from, String notice) {
        if (from + Canvas.widthOf(notice) + 3 <= canvas.width) {
            canvas.text(canvas.width - Canvas.widthOf(notice) - 1, canvas.height - 1, notice, Palette.WARNING.bold());
            return;
        }
        List<String> lines = Canvas.wrap(notice, canvas.width - 2);
        int y = canvas.height - lines.size();
        for (String line : lines) {
            canvas.text(0, y++, " " + line + " ".repeat(canvas.width), Palette.WARNING.bold());
        }
    }

    /** Puts the first of {@code hints} that fits after column {@code from} at the right of the last row. */
    static void hint(Canvas canvas, int from, String... hints) {
        Stream.of(hints)
                .filter(hint -> from + Canvas.widthOf(hint) + 3 <= canvas.width)
                .findFirst()
                .ifPresent(hint ->
                        canvas.text(canvas.width - Canvas.widthOf(hint) - 1, canvas.height - 1, hint, Palette.DIM));
    }
}
