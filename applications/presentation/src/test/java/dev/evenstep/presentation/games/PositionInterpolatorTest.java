package dev.evenstep.presentation.games;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PositionInterpolatorTest {
    private final PositionInterpolator glide = new PositionInterpolator(2);

    private float show(float x, int tick, float alpha) {
        glide.follow(x, 0, tick, alpha);
        return glide.shown().x;
    }

    @ParameterizedTest
    @ValueSource(ints = {24, 30, 60, 75, 144, 240})
    void aSteadyWalkIsSteadyAtAnyRefreshRate(int hertz) {
        show(0, 0, 1);
        for (int frame = 1; frame < hertz; frame++) {
            float time = 60f * frame / hertz;
            int tick = (int) Math.ceil(time);
            assertThat(show(tick, tick, time - tick + 1)).isCloseTo(time, within(0.001f));
        }
    }

    @Test
    void aJumpIsShownAtOnce() {
        show(0, 0, 0);
        assertThat(show(50, 1, 0.5f)).isEqualTo(50);
    }

    @Test
    void aRollbackWithinATickDoesNotSmear() {
        show(0, 0, 0);
        show(1, 1, 0);
        assertThat(show(-9, 1, 0.5f)).isEqualTo(-9);
    }

    @Test
    void aSeekEitherWayIsShownAtOnce() {
        show(0, 100, 0);
        assertThat(show(1, 99, 0)).isEqualTo(1);
        assertThat(show(30, 400, 0)).isEqualTo(30);
    }
}
