package dev.evenstep.desktop.sound;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.badlogic.gdx.files.FileHandle;
import dev.evenstep.presentation.sound.Sound;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** A sound as a WAV file in memory, since libGDX loads sounds only from files. */
final class WavFile extends FileHandle {
    private static final int HEADER_BYTES = 44;

    private final Sound sound;

    WavFile(Sound sound) {
        super(sound + ".wav");
        this.sound = sound;
    }

    @Override
    public InputStream read() {
        float[] samples = sound.samples();
        ByteBuffer wav = ByteBuffer.allocate(HEADER_BYTES + 2 * samples.length).order(ByteOrder.LITTLE_ENDIAN);
        wav.put("RIFF".getBytes(US_ASCII)).putInt(wav.capacity() - 8);
        // Plain samples in one channel, of two bytes each.
        wav.put("WAVEfmt ".getBytes(US_ASCII)).putInt(16).putShort((short) 1).putShort((short) 1);
        wav.putInt(Sound.SAMPLE_RATE)
                .putInt(2 * Sound.SAMPLE_RATE)
                .putShort((short) 2)
                .putShort((short) 16);
        wav.put("data".getBytes(US_ASCII)).putInt(2 * samples.length);
        for (float sample : samples) {
            wav.putShort((short) (sample * Short.MAX_VALUE));
        }
        return new ByteArrayInputStream(wav.array());
    }
}
