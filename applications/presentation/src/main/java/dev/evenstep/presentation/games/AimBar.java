package dev.evenstep.presentation.games;

import com.badlogic.gdx.math.Rectangle;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.utils.Align;
import dev.evenstep.Text;
import dev.evenstep.games.blocks.Aim;
import dev.evenstep.games.blocks.Sights;
import dev.evenstep.gdx.draw.Canvas;
import dev.evenstep.gdx.draw.Palette;
import java.util.List;
import java.util.Optional;

/** The royale's four aims as buttons, with the one that applies lit. */
final class AimBar {
    static final float HEIGHT = 30;

    private static final List<Aim> AIMS = List.of(Aim.values());

    private AimBar() {}

    static void draw(Canvas canvas, Rectangle bar, Sights sights, BlocksKeys keys, Optional<Vector2> click) {
        float width = bar.width / AIMS.size();
        float size = Math.min(13, width / 7.5f);
        for (int i = 0; i < AIMS.size(); i++) {
            Aim aim = AIMS.get(i);
            var button = new Rectangle(bar.x + i * width + 2, bar.y, width - 4, bar.height);
            boolean chosen = !sights.isByHand() && sights.aim() == aim;
            canvas.box(button.x, button.y, button.width, button.height, 8, chosen ? Palette.YELLOW : Palette.PANEL);
            String text = canvas.fit((key(keys.label(aim)) + " " + Text.slug(aim)).strip(), size, button.width - 4);
            canvas.text(
                    text,
                    button.x + button.width / 2,
                    button.y + button.height / 2,
                    size,
                    chosen ? Palette.WELL : Palette.DIM,
                    Align.center);
            if (click.filter(button::contains).isPresent()) {
                keys.aim(aim);
            }
        }
    }

    /** A flick of the stick has too long a name, and goes by its arrow. */
    private static String key(String label) {
        return switch (label.substring(label.lastIndexOf(' ') + 1)) {
            case "up" -> "↑";
            case "left" -> "←";
            case "down" -> "↓";
            case "right" -> "→";
            default -> label;
        };
    }
}
