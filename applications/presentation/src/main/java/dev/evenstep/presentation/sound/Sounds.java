package dev.evenstep.presentation.sound;

import dev.evenstep.session.MenuSound;
import java.util.function.DoubleSupplier;

/** Plays sounds at the chosen volume, and keeps each from piling up on itself. */
public final class Sounds {

    /** A sound that was started. */
    @FunctionalInterface
    public interface Voice {
        Voice SILENT = () -> {};

        /** Does nothing if it has ended. */
        void stop();
    }

    /** The platform's audio. */
    @FunctionalInterface
    public interface Output {
        /** {@code loudness} is from 0 to 1, and a {@code pitch} of 2 plays twice as fast. */
        Voice play(Sound sound, float loudness, float pitch);
    }

    private final Output output;
    private final SoundThrottle throttle = new SoundThrottle();
    private final DoubleSupplier volume;

    /** The volume is from 0 to 1, and may change at any time. */
    public Sounds(Output output, DoubleSupplier volume) {
        this.output = output;
        this.volume = volume;
    }

    public void play(MenuSound sound) {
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
        return output.play(sound, loudness, (float) Math.pow(2, Math.min(12, semitones) / 12.0));
    }
}
