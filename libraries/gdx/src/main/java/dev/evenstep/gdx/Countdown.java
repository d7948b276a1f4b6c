package dev.evenstep.gdx;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.math.Interpolation;
import com.badlogic.gdx.math.Rectangle;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.utils.Align;
import dev.evenstep.gdx.draw.Canvas;
import dev.evenstep.gdx.draw.Palette;
import dev.evenstep.session.MenuSound;
import dev.evenstep.session.RoomSession;
import java.util.function.Consumer;

/** Sounds and shows the seconds before a match starts or resumes. */
public final class Countdown {
    private final RoomSession<?> roomSession;
    private final Consumer<MenuSound> sounds;
    private int secondsLeft;

    public Countdown(RoomSession<?> roomSession, Consumer<MenuSound> sounds) {
        this.roomSession = roomSession;
        this.sounds = sounds;
    }

    public void update() {
        int now = (int) ((roomSession.net().countdown().toMillis() + 999) / 1000);
        if (now != secondsLeft && roomSession.stage() == RoomSession.Stage.MATCH) {
            sounds.accept(now == 0 ? MenuSound.GO : MenuSound.COUNT);
        }
        secondsLeft = now;
    }

    public void draw(Canvas canvas, Rectangle area, Color disc, Color ring, Color digit) {
        if (secondsLeft > 0) {
            float left = (roomSession.net().countdown().toMillis() - 1) % 1000 / 1000f;
            float radius = 74 + 22 * Interpolation.pow5In.apply(left);
            Vector2 centre = area.getCenter(new Vector2());
            canvas.circle(centre.x, centre.y, radius, Palette.fade(disc, 0.92f));
            canvas.ring(centre.x, centre.y, radius, 2 + 6 * left, ring);
            canvas.text(Integer.toString(secondsLeft), centre.x, centre.y, radius * 1.2f, digit, Align.center);
        }
    }
}
