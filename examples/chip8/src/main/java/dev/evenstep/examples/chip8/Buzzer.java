package dev.evenstep.examples.chip8;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.audio.Sound;
import com.badlogic.gdx.utils.Disposable;
import dev.evenstep.Effect;
import dev.evenstep.Events;
import java.util.concurrent.TimeUnit;

/** Sounds each tone as soon as it is cued, and cuts it short if a rollback takes it back. */
final class Buzzer implements Events, Disposable {
    private static final int NO_TICK = -1;

    private final Sound squareWave = Gdx.audio.newSound(Gdx.files.internal("tone.wav"));
    private int soundingTick = NO_TICK;
    private long endNanos;

    @Override
    public void cue(Effect effect) {
        if (effect.kind() != Chip8.TONE) {
            return;
        }
        stop();
        if (effect.value() > 0) {
            soundingTick = effect.tick();
            squareWave.loop();
            endNanos = System.nanoTime() + TimeUnit.SECONDS.toNanos(effect.value()) / Chip8.FRAME_RATE;
        }
    }

    @Override
    public void retracted(Effect effect) {
        if (effect.kind() == Chip8.TONE && effect.tick() == soundingTick) {
            stop();
        }
    }

    /** Call it in each frame. libGDX's {@code Timer} would leave a tone sounding for as long as the window is minimised. */
    void stopIfDue() {
        if (soundingTick != NO_TICK && System.nanoTime() - endNanos >= 0) {
            stop();
        }
    }

    void stop() {
        squareWave.stop();
        soundingTick = NO_TICK;
    }

    @Override
    public void dispose() {
        stop();
        squareWave.dispose();
    }
}
