package dev.evenstep.presentation;

import com.badlogic.gdx.math.Interpolation;
import com.badlogic.gdx.math.Rectangle;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.utils.Align;
import dev.evenstep.presentation.draw.Canvas;
import dev.evenstep.presentation.draw.Palette;
import dev.evenstep.presentation.sound.Sounds;
import dev.evenstep.session.RoomSession;

/** Sounds and shows the seconds before a match starts or resumes. */
public final class Countdown {
    private final RoomSession<?> roomSession;
    private final Sounds sounds;
    private int secondsLeft;

    public Countdown(RoomSession<?> roomSession, Sounds sounds) {
        this.roomSession = roomSession;
        this.sounds = sounds;
    }

    public void update() {
        int now = (int) ((roomSession.net().countdown().toMillis() + 999) / 1000);
        if (now != secondsLeft && roomSession.stage() == RoomSession.Stage.MATCH) {
            sounds.play(now == 0 ? Sounds.Ui.GO : Sounds.Ui.COUNT);
        }
        secondsLeft = now;
    }

    public void draw(Canvas canvas, Rectangle area) {
        if (secondsLeft > 0) {
            float left = (roomSession.net().countdown().toMillis() - 1) % 1000 / 1000f;
            float radius = 74 + 22 * Interpolation.pow5In.apply(left);
            Vector2 centre = area.getCenter(new Vector2());
            canvas.circle(centre.x, centre.y, radius, Palette.fade(Palette.WELL, 0.92f));
            canvas.ring(centre.x, centre.y, radius, 2 + 6 * left, Palette.ACCENT);
            canvas.text(Integer.toString(secondsLeft), centre.x, centre.y, radius * 1.2f, Palette.TEXT, Align.center);
        }
    }
}
