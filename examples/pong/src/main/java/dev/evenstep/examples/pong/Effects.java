package dev.evenstep.examples.pong;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.audio.Sound;
import dev.evenstep.Effect;
import dev.evenstep.Events;
import java.util.HashMap;
import java.util.Map;

/** Plays a sound as soon as it is predicted, and announces a winner only when that is certain. */
final class Effects implements Events {
    private final Map<String, Sound> sounds = new HashMap<>();

    @Override
    public void cue(Effect effect) {
        if (effect.kind() != Pong.WIN) {
            String file = effect.kind() == Pong.BOUNCE ? "bounce.wav" : "point.wav";
            sounds.computeIfAbsent(file, name -> Gdx.audio.newSound(Gdx.files.internal(name)))
                    .play();
        }
    }

    @Override
    public void confirmed(Effect effect) {
        if (effect.kind() == Pong.WIN) {
            System.out.println(effect.seat() == 0 ? "Left wins." : "Right wins.");
        }
    }
}
