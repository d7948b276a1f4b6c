package dev.evenstep.desktop.sound;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.evenstep.presentation.sound.Sound;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import javax.sound.sampled.AudioFormat;
import javax.sound.sampled.AudioSystem;
import org.junit.jupiter.api.Test;

class WavFileTest {
    @Test
    void theJdkReadsTheFileAsTheSameSamples() throws Exception {
        float[] samples = Sound.KICK.samples();
        try (var in = AudioSystem.getAudioInputStream(new WavFile(Sound.KICK).read())) {
            assertThat(in.getFormat().matches(new AudioFormat(Sound.SAMPLE_RATE, 16, 1, true, false)))
                    .isTrue();
            ByteBuffer read = ByteBuffer.wrap(in.readAllBytes()).order(ByteOrder.LITTLE_ENDIAN);
            for (float sample : samples) {
                assertThat(read.getShort() / 32767f).isCloseTo(sample, within(0.0001f));
            }
            assertThat(read.hasRemaining()).isFalse();
        }
    }
}
