package dev.evenstep.time;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class HoldDownFilterTest {
    private final HoldDownFilter filter = new HoldDownFilter();
    private long now;

    /** Needs that much ten times a second, and returns how often the level changed. */
    private int need(int level, int seconds) {
        int changes = 0;
        for (long end = now + seconds * Nanos.SECOND; now < end; now += Nanos.SECOND / 10) {
            int before = filter.level();
            filter.follow(level, now);
            changes += filter.level() == before ? 0 : 1;
        }
        return changes;
    }

    @Test
    void itRisesAtOnceAndFallsAfterTwoSecondsForAsLongAsItOnlyFalls() {
        filter.follow(5, now);
        assertThat(filter.level()).isEqualTo(5);
        for (int level = 4; level > 0; level--) {
            filter.follow(level + 1, now);
            assertThat(need(level, 2)).isZero();
            assertThat(need(level, 1)).isOne();
        }
    }

    @Test
    void aNeedThatWaversChangesItThreeTimesAndThenNoMore() {
        int changes = 0;
        for (int round = 0; round < 20; round++) {
            changes += need(2, 1) + need(1, 4);
        }

        assertThat(changes).isEqualTo(3);
        assertThat(filter.level()).isEqualTo(2);
        need(1, 12);
        assertThat(filter.level()).isOne();
    }

    @Test
    void aRiseLongAfterAFallIsNoWavering() {
        need(2, 1);
        need(1, 60);
        need(2, 1);
        need(1, 3);

        assertThat(filter.level()).isOne();
    }
}
