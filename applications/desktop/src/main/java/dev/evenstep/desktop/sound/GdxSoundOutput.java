package dev.evenstep.desktop.sound;

import static java.util.Objects.requireNonNull;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.utils.Disposable;
import dev.evenstep.presentation.sound.Sound;
import dev.evenstep.presentation.sound.Sounds;
import java.util.EnumMap;
import java.util.Map;

/** Made once libGDX has started, which mixes a fixed number of sounds on its own thread, and without an audio device plays none. */
public final class GdxSoundOutput implements Sounds.Output, Disposable {
    private final Map<Sound, com.badlogic.gdx.audio.Sound> loaded = new EnumMap<>(Sound.class);

    public GdxSoundOutput() {
        for (Sound sound : Sound.values()) {
            loaded.put(sound, Gdx.audio.newSound(new WavFile(sound)));
        }
    }

    @Override
    public Sounds.Voice play(Sound sound, float loudness, float pitch) {
        var clip = requireNonNull(loaded.get(sound));
        long id = clip.play(loudness, pitch, 0);
        return () -> clip.stop(id);
    }

    @Override
    public void dispose() {
        loaded.values().forEach(Disposable::dispose);
    }
}
