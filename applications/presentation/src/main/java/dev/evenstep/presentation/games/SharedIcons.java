package dev.evenstep.presentation.games;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.math.MathUtils;
import com.badlogic.gdx.utils.Align;
import dev.evenstep.Dice;
import dev.evenstep.gdx.draw.Canvas;
import dev.evenstep.gdx.draw.Palette;
import dev.evenstep.presentation.games.RecentCues.Cue;
import dev.evenstep.presentation.input.Action;
import dev.evenstep.presentation.input.LocalPlayerInput;
import dev.evenstep.session.MatchPlayers;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Small pictures that the games share. */
final class SharedIcons {
    private SharedIcons() {}

    /** Sparks that fly out as far as {@code reach} and sink. They depend only on the cue and the place. */
    static void sparks(Canvas canvas, Cue<?> cue, float x, float y, float reach, int count, Color colour) {
        var random = new Dice(31L * cue.effect().hashCode() + count);
        float size = (float) Math.sqrt(reach) * (1 - cue.progress());
        float sunk = reach * 0.4f * cue.progress() * cue.progress();
        for (int i = 0; i < count; i++) {
            float angle = between(random, 0, MathUtils.PI2);
            float far = reach * between(random, 0.25f, 1) * (1 - cue.strength());
            diamond(
                    canvas,
                    x + far * MathUtils.cos(angle),
                    y + far * MathUtils.sin(angle) - sunk,
                    size * between(random, 0.3f, 0.8f),
                    i % 4 == 0 ? Palette.TEXT : colour);
        }
    }

    private static float between(Dice random, float from, float to) {
        return MathUtils.lerp(from, to, (float) random.nextDouble());
    }

    /** A ring that spreads and fades. */
    static void ripple(Canvas canvas, Cue<?> cue, float x, float y, float reach, Color colour) {
        canvas.ring(x, y, reach * (1 - 0.7f * cue.strength()), reach / 12, Palette.fade(colour, cue.strength()));
    }

    static void diamond(Canvas canvas, float x, float y, float radius, Color colour) {
        if (radius > canvas.pixel() / 2) {
            canvas.polygon(colour, x + radius, y, x, y + radius, x - radius, y, x, y - radius);
        }
    }

    /** Text on a rounded plate, placed by its centre. */
    static void pill(Canvas canvas, String text, float x, float y, float size, Color plate, Color ink) {
        float width = canvas.textWidth(text, size) + 1.2f * size;
        canvas.box(x - width / 2, y - 0.8f * size, width, 1.6f * size, size, plate);
        canvas.text(text, x, y, size, ink, Align.center);
    }

    /** Points down at a place. */
    static void arrow(Canvas canvas, float x, float y) {
        canvas.polygon(Palette.TEXT, x, y, x + 8, y + 11, x - 8, y + 11);
    }

    /** Names the figure of a person at the screen. */
    static void marker(Canvas canvas, MatchPlayers matchPlayers, int seat, float x, float y) {
        arrow(canvas, x, y);
        String who =
                matchPlayers.isYou(seat) ? "YOU" : "P" + (matchPlayers.own().indexOf(seat) + 1);
        pill(canvas, who, x, y + 16, 12, Palette.TEXT, Palette.WELL);
    }

    /** A headline and a smaller line on a dark plate, placed by its centre. */
    static void banner(Canvas canvas, String title, String detail, float x, float y, float size, Color colour) {
        float small = 0.45f * size;
        float width = Math.max(canvas.textWidth(title, size), canvas.textWidth(detail, small)) + 1.4f * size;
        float height = (detail.isEmpty() ? 1.8f : 2.6f) * size;
        canvas.box(x - width / 2, y - height / 2, width, height, 12, Palette.fade(Palette.WELL, 0.9f * colour.a));
        canvas.outline(x - width / 2, y - height / 2, width, height, 12, 2, colour);
        canvas.text(title, x, y + height / 2 - 0.9f * size, size, colour, Align.center);
        canvas.text(detail, x, y - 0.65f * size, small, Palette.fade(Palette.TEXT, colour.a), Align.center);
    }

    /** The four direction keys, for a line of help. */
    static String directions(LocalPlayerInput person) {
        return Stream.of(Action.UP, Action.LEFT, Action.DOWN, Action.RIGHT)
                .map(person::label)
                .collect(Collectors.joining(" "));
    }
}
