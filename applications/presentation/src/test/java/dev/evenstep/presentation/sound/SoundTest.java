package dev.evenstep.presentation.sound;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.time.Duration;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SoundTest {
    @ParameterizedTest
    @EnumSource(Sound.class)
    void isHeardButNeitherClipsNorClicks(Sound sound) {
        float[] samples = sound.samples();
        var levels =
                IntStream.range(0, samples.length).mapToDouble(i -> samples[i]).summaryStatistics();

        assertThat(Math.max(levels.getMax(), -levels.getMin())).isBetween(0.15, 0.65);
        assertThat(levels.getAverage()).isCloseTo(0, within(0.01));
        assertThat(Arrays.copyOf(samples, 3)).containsExactly(new float[3], within(0.01f));
        assertThat(samples[samples.length - 1]).isCloseTo(0, within(0.001f));
    }

    @Test
    void aToneHasItsPitchAndStartsOnTime() {
        var tone = new Tone(Tone.Wave.SINE, 440, 440, 0.5, 1);
        var samples = new float[tone.end()];
        tone.addTo(samples);

        assertThat(Arrays.copyOf(samples, Sound.SAMPLE_RATE / 2)).containsOnly(0);
        assertThat(IntStream.range(1, samples.length)
                        .filter(i -> samples[i - 1] > 0 && samples[i] <= 0)
                        .count())
                .isEqualTo(440);
    }

    @Test
    void aCrowdIsHeardOnceAndDoesNotSilenceOnesOwnSound() {
        var throttle = new SoundThrottle();

        assertThat(IntStream.range(0, 99)
                        .filter(nanos -> throttle.admits(Sound.THUD, 0.3f, nanos))
                        .count())
                .isOne();
        assertThat(throttle.admits(Sound.THUD, 1, 100)).isTrue();
        assertThat(throttle.admits(Sound.CLEAR, 0.3f, 100)).isTrue();
        assertThat(throttle.admits(Sound.THUD, 0.3f, Duration.ofMillis(60).toNanos()))
                .isTrue();
    }
}
