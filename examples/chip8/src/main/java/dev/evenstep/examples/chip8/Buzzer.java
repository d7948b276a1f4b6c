package dev.evenstep.examples.chip8;

import dev.evenstep.Effect;
import dev.evenstep.Events;
import java.nio.ByteBuffer;
import java.util.function.Consumer;
import javax.sound.sampled.AudioFormat;
import javax.sound.sampled.AudioSystem;
import javax.sound.sampled.Clip;
import javax.sound.sampled.LineUnavailableException;

/** Sounds each tone as soon as it is cued, and cuts it short if a rollback takes it back. */
final class Buzzer implements Events {
    private static final int SAMPLE_RATE = 24_000;
    private static final int SAMPLES_PER_FRAME = SAMPLE_RATE / Chip8.FRAME_RATE;
    private static final int SAMPLES = 255 * SAMPLES_PER_FRAME;
    private static final int HALF_WAVE = 25;

    private final Clip clip;
    private int soundingTick = -1;

    private Buzzer(Clip clip) {
        this.clip = clip;
    }

    /** A buzzer, or silence on a machine with no sound. */
    static Events open(Consumer<String> warning) {
        var wave = ByteBuffer.allocate(2 * SAMPLES);
        for (int n = 0; n < SAMPLES; n++) {
            wave.putShort((short) (n / HALF_WAVE % 2 == 0 ? 3000 : -3000));
        }
        try {
            Clip clip = AudioSystem.getClip();
            clip.open(new AudioFormat(SAMPLE_RATE, 16, 1, true, true), wave.array(), 0, wave.capacity());
            return new Buzzer(clip);
        } catch (LineUnavailableException | IllegalArgumentException e) {
            warning.accept("There is no sound device, so the game is silent.");
            return Events.NONE;
        }
    }

    @Override
    public void cue(Effect effect) {
        if (effect.kind() == Chip8.TONE) {
            soundingTick = effect.tick();
            clip.stop();
            // The clip is as long as the longest tone, so a shorter one starts nearer to its end.
            clip.setFramePosition(SAMPLES - (int) effect.value() * SAMPLES_PER_FRAME);
            clip.start();
        }
    }

    @Override
    public void retracted(Effect effect) {
        if (effect.kind() == Chip8.TONE && effect.tick() == soundingTick) {
            clip.stop();
        }
    }
}
