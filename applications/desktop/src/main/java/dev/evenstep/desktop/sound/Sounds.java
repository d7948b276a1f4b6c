package dev.evenstep.desktop.sound;

import static java.util.Objects.requireNonNull;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.utils.Disposable;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.DoubleSupplier;

/**
 * Plays the window's sounds. There is one for the window's whole life, made once libGDX has started. libGDX mixes a fixed
 * number of them on its own thread, and without an audio device plays none.
 */
public final class Sounds implements Disposable {
    /** What the menus and the countdown sound like. */
    public enum Ui {
        MOVE,
        CONFIRM,
        BACK,
        COUNT,
        GO
    }

    /** A sound that was started. */
    @FunctionalInterface
    public interface Voice {
        Voice SILENT = () -> {};

        /** Does nothing if it has ended. */
        void stop();
    }

    private final Map<Sound, com.badlogic.gdx.audio.Sound> loaded = new EnumMap<>(Sound.class);
    private final Throttle throttle = new Throttle();
    private final DoubleSupplier volume;

    /** The volume is from 0 to 1, and may change at any time. */
    public Sounds(DoubleSupplier volume) {
        this.volume = volume;
        for (Sound sound : Sound.values()) {
            loaded.put(sound, Gdx.audio.newSound(new WavFile(sound)));
        }
    }

    public void play(Ui sound) {
        play(
                switch (sound) {
                    case MOVE -> Sound.TICK;
                    case CONFIRM -> Sound.CONFIRM;
                    case BACK -> Sound.BACK;
                    case COUNT -> Sound.COUNT;
                    case GO -> Sound.GO;
                },
                1);
    }

    /** The gain is from 0 to 1. */
    public Voice play(Sound sound, float gain) {
        return play(sound, gain, 0);
    }

    /** Plays it higher, by up to 12 semitones. */
    public Voice play(Sound sound, float gain, int semitones) {
        float loudness = gain * (float) volume.getAsDouble();
        if (loudness <= 0 || !throttle.admits(sound, gain, System.nanoTime())) {
            return Voice.SILENT;
        }
        var clip = requireNonNull(loaded.get(sound));
        long id = clip.play(loudness, (float) Math.pow(2, Math.min(12, semitones) / 12.0), 0);
        return () -> clip.stop(id);
    }

    @Override
    public void dispose() {
        loaded.values().forEach(Disposable::dispose);
    }
}
